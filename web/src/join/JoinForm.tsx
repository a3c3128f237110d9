import type { FormProps } from "../ui/form";
import { JoinPicture } from "./JoinPicture";

export function JoinForm({ node }: FormProps<"join">) {
  return <JoinPicture type={node.settings.joinType} />;
}
