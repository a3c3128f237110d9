import type { MergeSettings } from "../api/canvas";
import type { Field } from "../api/check";
import { inPortOrder } from "../designer/document/ports";
import type { FormProps } from "../ui/form";

export type MergeProps = FormProps<"merge">;

/** Each input's key, by port. */
export type Keys = NonNullable<MergeSettings["inputs"]>;

export interface MergeInput {
  port: string;
  /** The upstream node's id and display name. */
  node: string;
  name: string;
  fields: Field[];
}

/** Those that are connected, in the order of their ports. */
export function inputsOf({ check, nameOf }: MergeProps): MergeInput[] {
  return Object.entries(check?.inputs ?? {})
    .map(([port, { node, fields }]) => ({ port, node, name: nameOf(node), fields }))
    .sort((one, other) => inPortOrder(one.port, other.port));
}

/** By port, what keeps the keys from being saved. */
export function keyProblems(inputs: MergeInput[], keys: Keys): Record<string, string> {
  const lengthAt = (port: string) => keys[port]?.key?.length ?? 0;
  const longest = Math.max(...inputs.map(({ port }) => lengthAt(port)));
  return Object.fromEntries(
    inputs
      .filter(({ port }) => lengthAt(port) === 0 || lengthAt(port) < longest)
      .map(({ port, name }) => [
        port,
        lengthAt(port) === 0
          ? `Choose the key attributes of ${name}.`
          : `Another input's key has ${longest} attributes, so this one needs as many.`,
      ]),
  );
}
