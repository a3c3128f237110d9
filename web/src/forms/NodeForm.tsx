import type { CanvasNode, NodeType } from "../api/canvas";
import { JoinForm } from "../join/JoinForm";
import { MergeForm } from "../merge/MergeForm";
import type { FormProps } from "../ui/form";
import "./forms.css";
import { OutputForm } from "./OutputForm";
import { CalculateForm, DeduplicateForm, FilterForm, SplitForm, SqlForm, UnionForm } from "./rowForms";
import { SourceForm } from "./SourceForm";
import { WindowForm } from "./WindowForm";

interface Props extends Omit<FormProps<NodeType>, "node"> {
  node: CanvasNode;
  /** Saves the canvas, for what the server does by it. */
  savedCanvasId: () => Promise<string>;
}

export function NodeForm({ node, savedCanvasId, ...form }: Props) {
  switch (node.type) {
    case "source":
      return <SourceForm node={node} savedCanvasId={savedCanvasId} {...form} />;
    case "filter":
      return <FilterForm node={node} {...form} />;
    case "calculate":
      return <CalculateForm node={node} {...form} />;
    case "split":
      return <SplitForm node={node} {...form} />;
    case "union":
      return <UnionForm node={node} {...form} />;
    case "deduplicate":
      return <DeduplicateForm node={node} {...form} />;
    case "window":
      return <WindowForm node={node} {...form} />;
    case "sql":
      return <SqlForm node={node} {...form} />;
    case "join":
      return <JoinForm node={node} {...form} />;
    case "merge":
      return <MergeForm node={node} {...form} />;
    case "output":
      return <OutputForm node={node} {...form} />;
  }
}
