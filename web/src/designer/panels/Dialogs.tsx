import { useEffect, useState } from "react";
import { useShallow } from "zustand/shallow";
import { canvases } from "../../api/canvases";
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
  const session = useSession();
  const inputs = useDesigner(useShallow(mergeableNodes));
  const check = useDesigner((state) => state.check);
  const [likelyKeys, setLikelyKeys] = useState({});

  useEffect(() => {
    session
      .savedId()
      .then((canvas) =>
        canvases.likelyKeys(
          canvas,
          inputs.map(({ id }) => id),
        ),
      )
      // They are only an offer, and the keys can be chosen without it.
      .then(setLikelyKeys, () => setLikelyKeys({}));
  }, [session, inputs]);

  return (
    <MergeSelectedDialog
      likelyKeys={likelyKeys}
      sources={inputs.map(({ id, name }) => ({ id, name, fields: check?.nodes[id]?.outputs.out?.fields ?? [] }))}
      onSave={(settings) => {
        onClose();
        session.editor.addMerge(inputs, settings);
      }}
      onClose={onClose}
    />
  );
}
