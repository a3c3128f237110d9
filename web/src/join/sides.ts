import type { Side } from "../api/canvas";
import type { FormProps } from "../ui/form";

export type JoinProps = FormProps<"join">;

export const SIDES: Side[] = ["left", "right"];

export const SIDE_NAMES: Record<Side, string> = { left: "Left", right: "Right" };

/** The display name of the node that is connected on a side. */
export function inputName({ check, nameOf }: JoinProps, side: Side): string | undefined {
  const input = check?.inputs[side];
  return input && nameOf(input.node);
}
