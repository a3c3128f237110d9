import type { CanvasNode, OutputSettings, SourceSettings } from "../../api/canvas";
import type { NodeCheck } from "../../api/check";
import { OUTPUT_CONNECTORS, SOURCE_CONNECTORS } from "../../forms/connectors";
import { formatCount } from "../../ui/formatCount";

/** A line that tells a node from others of its type. */
export function summaryOf(node: CanvasNode, check: NodeCheck | undefined): string | undefined {
  switch (node.type) {
    case "source":
      return sourceSummary(node.settings, check);
    case "output":
      return outputSummary(node.settings);
    case "filter":
      return node.settings.condition;
    case "calculate":
      return node.settings.fields?.flatMap(({ name }) => name || []).join(", ");
    case "deduplicate":
      return node.settings.key?.length ? `By ${node.settings.key.join(", ")}` : undefined;
    case "window":
      return parts(node.settings.kind, node.settings.size);
    case "union":
      return node.settings.ordered ? "In time order" : undefined;
    default:
      return undefined;
  }
}

function sourceSummary({ connector = "file", stream, properties }: SourceSettings, check: NodeCheck | undefined) {
  if (connector !== "file") {
    const what = connector === "stream" ? stream : (properties?.DATASOURCE ?? properties?.TOPIC ?? properties?.TABLE);
    return parts(SOURCE_CONNECTORS[connector].label, what);
  }
  const { records, whole } = check?.source ?? {};
  const count =
    records === undefined ? undefined : `${formatCount(records)}${whole ? "" : "+"} ${records === 1 ? "row" : "rows"}`;
  return parts(count, properties?.DATASOURCE?.split("/").at(-1));
}

function outputSummary({ connector = "file", properties }: OutputSettings) {
  return parts(OUTPUT_CONNECTORS[connector].label, properties?.PATH ?? properties?.TOPIC ?? properties?.TABLE);
}

function parts(...texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join(" · ");
}
