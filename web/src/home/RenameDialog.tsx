import { useId, useState, type SubmitEvent } from "react";
import { canvases, type CanvasSummary } from "../api/canvases";
import { messageOf } from "../api/client";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Labelled } from "../ui/Labelled";
import { Notice } from "../ui/Notice";

interface Props {
  canvas: CanvasSummary;
  onClose: () => void;
}

export function RenameDialog({ canvas: { id, name: oldName }, onClose }: Props) {
  const [name, setName] = useState(oldName);
  const [failure, setFailure] = useState<string>();
  const formId = useId();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    canvases
      .get(id)
      .then(({ revision, canvas }) => canvases.save(id, revision, { ...canvas, name: name.trim() }))
      .then(onClose, (cause: unknown) => setFailure(messageOf(cause)));
  }

  return (
    <Dialog
      title="Rename canvas"
      width={420}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary" type="submit" form={formId} disabled={name.trim() === ""}>
            Rename
          </Button>
        </>
      }
    >
      <form id={formId} onSubmit={submit}>
        <Labelled label="Name">
          {(control) => <input {...control} value={name} onChange={(event) => setName(event.target.value)} />}
        </Labelled>
      </form>
      {failure && <Notice tone="danger">{failure}</Notice>}
    </Dialog>
  );
}
