import { useState, type DragEvent, type ReactNode } from "react";
import type { NodeOf } from "../../api/canvas";
import { attributeDropped, isAttributeDrag } from "../../merge/attributeDrag";
import { QuickConfigure } from "../../merge/QuickConfigure";
import { toast } from "../../shell/toast";
import { useFormProps } from "../session/context";

/** What a merge has beyond other nodes: it takes dropped attributes, and offers its quick options on hover or focus. */
export function MergeTarget({ node, children }: { node: NodeOf<"merge">; children: ReactNode }) {
  const form = useFormProps(node);
  const [over, setOver] = useState(false);

  // React passes on the events of the dialogs that the quick options open, though they lie elsewhere in the page.
  const isOwn = (event: DragEvent) => isAttributeDrag(event) && event.currentTarget.contains(event.target as Node);

  function onDragOver(event: DragEvent) {
    if (isOwn(event)) {
      event.preventDefault();
      setOver(true);
    }
  }

  function onDrop(event: DragEvent) {
    if (isOwn(event)) {
      event.preventDefault();
      setOver(false);
      const settings = attributeDropped(event, node, form.check);
      if (settings) {
        form.onChange(settings);
      } else {
        toast(`Connect that source to ${node.name} first, and then drag its attributes.`);
      }
    }
  }

  return (
    <div
      className={over ? "merge-target over" : "merge-target"}
      onDragOver={onDragOver}
      onDragLeave={() => setOver(false)}
      onDrop={onDrop}
    >
      {children}
      <div className="merge-hover">
        <QuickConfigure {...form} />
      </div>
    </div>
  );
}
