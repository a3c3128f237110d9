import type { FormProps } from "../ui/form";

export function QuickConfigure({ node }: FormProps<"merge">) {
  return <p>{node.name}</p>;
}
