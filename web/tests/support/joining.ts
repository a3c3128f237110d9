import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import type { Side } from "../../src/api/canvas";
import { addNode, connect, inspector, settled } from "./designer";
import { expect } from "./fixtures";
import { CHECKOUT } from "./programs";

export const JOIN = "Streaming Join";

export const example = (path: string) => join(CHECKOUT, "examples", path);
export const dialog = (page: Page, name: string | RegExp) => page.getByRole("dialog", { name });
export const press = (within: Locator, name: string) => within.getByRole("button", { name, exact: true }).click();

/** Adds a join of two nodes, and leaves its form open. */
export async function addJoin(page: Page, left: string, right: string): Promise<void> {
  await addNode(page, JOIN);
  await connect(page, left, JOIN, "left");
  await connect(page, right, JOIN, "right");
}

export async function addPair(page: Page, left: string, right: string): Promise<void> {
  await press(inspector(page), "Join Fields");
  const fields = dialog(page, "Join Fields");
  await press(fields, "Add Field");
  await fields.getByLabel("Left field").last().selectOption(left);
  await fields.getByLabel("Right field").last().selectOption(right);
  await press(fields, "Update");
  await settled(page);
}

/** From the Join Sources dialog, opens that of one input. */
export async function configure(page: Page, side: Side): Promise<Locator> {
  await press(dialog(page, "Join Sources").getByRole("group", { name: `${side} input` }), "Configure");
  return dialog(page, `Configure the ${side} input`);
}

export async function setWatermarks(page: Page, field: string, seconds: Record<Side, string>): Promise<void> {
  await press(inspector(page), "Source Configuration");
  for (const side of ["left", "right"] as const) {
    const input = await configure(page, side);
    await input.getByLabel("Watermark Time Field").selectOption(field);
    await input.getByLabel("Watermark Window Threshold").fill(seconds[side]);
    await press(input, "Save");
    await expect(input).toBeHidden();
  }
  await press(dialog(page, "Join Sources"), "Save");
  await settled(page);
}
