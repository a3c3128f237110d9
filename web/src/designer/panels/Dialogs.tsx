import { useShallow } from "zustand/shallow";
import { MergeSelectedDialog } from "../../merge/MergeSelectedDialog";
import { useDesigner, useSession } from "../session/context";
import { mergeableNodes } from "../session/Editor";
import { SqlDialog } from "./SqlDialog";

export function Dialogs() {
  const { store } = useSession();
  const dialog = useDesigner((state) => state.dialog);
  const close = () => store.setState({ dialog: undefined });
  return dialog && (dialog === "sql" ? <SqlDialog onClose={close} /> : <MergeSelected onClose={close} />);
}

function MergeSelected({ onClose }: { onClose: () => void }) {
  const { editor } = useSession();
  const inputs = useDesigner(useShallow(mergeableNodes));
  const check = useDesigner((state) => state.check);
  return (
    <MergeSelectedDialog
      sources={inputs.map(({ id, name }) => ({ id, name, fields: check?.nodes[id]?.outputs.out?.fields ?? [] }))}
      onSave={(settings) => {
        onClose();
        editor.addMerge(inputs, settings);
      }}
      onClose={onClose}
    />
  );
}
