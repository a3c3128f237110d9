import type { Page } from "@playwright/test";
import type { Canvas, CanvasNode, Properties, SourceSettings } from "../../src/api/canvas";
import type { StoredCanvas } from "../../src/api/canvases";
import type { Braid } from "./Braid";
import { openDesigner } from "./designer";

/** An `httppush` source at the path of its name, as a connection test that received the sample leaves it. */
export function feed(name: string, y: number, sample?: object, properties: Properties = {}): CanvasNode {
  const settings: SourceSettings = {
    connector: "httppush",
    mode: "streaming",
    properties: { DATASOURCE: `/${name}`, ...properties },
    sample: sample && [JSON.stringify(sample)],
  };
  return { id: name, type: "source", name, x: 0, y, settings };
}

export async function openCanvas(
  page: Page,
  braid: Braid,
  nodes: CanvasNode[],
  edges: Canvas["edges"] = [],
): Promise<void> {
  const { id } = await braid.api<StoredCanvas>("POST", "/canvases", { format: 1, name: "Payments", nodes, edges });
  await openDesigner(page, `/#/canvas/${id}`);
}

export const at = (second: number) => new Date(Date.UTC(2024, 0, 1, 9, 0, second)).toISOString();
