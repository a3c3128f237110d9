import type { FormProps } from "../ui/form";

export function MergeForm({ node }: FormProps<"merge">) {
  return <p>{node.name}</p>;
}
