import type { MergeSettings } from "../api/canvas";
import type { Field } from "../api/check";
import { Dialog } from "../ui/Dialog";

interface Props {
  /** In the order `in`, `in_2` and so on. */
  sources: { id: string; name: string; fields: Field[] }[];
  onSave: (settings: MergeSettings) => void;
  onClose: () => void;
}

export function MergeSelectedDialog({ sources, onClose }: Props) {
  return (
    <Dialog title="Merge Selected Streams" onClose={onClose}>
      {sources.map((source) => source.name).join(", ")}
    </Dialog>
  );
}
