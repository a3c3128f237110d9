import type { MergeSettings } from "../api/canvas";

export type Attribute = NonNullable<MergeSettings["attributes"]>[number];

export const KEY_ATTRIBUTE: Attribute = { name: "_key", expression: "_key" };

/** Adds an input's field, unless it is there. If its name is taken, it gets the input's before it. */
export function withField(attributes: Attribute[], input: string, field: string): Attribute[] {
  if (attributes.some((attribute) => attribute.input === input && attribute.field === field)) {
    return attributes;
  }
  return [...attributes, { name: freeName(attributes, field, `${input}_`), input, field }];
}

function freeName(attributes: Attribute[], name: string, prefix: string): string {
  const isTaken = attributes.some((attribute) => attribute.name.toLowerCase() === name.toLowerCase());
  return isTaken ? freeName(attributes, prefix + name, prefix) : name;
}
