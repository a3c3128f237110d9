import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Failure } from "./parts";
import { useAttempt } from "./requests";

interface Props {
  name: string;
  consequence: string;
  onDelete: () => Promise<unknown>;
  onClose: () => void;
}

export function DeleteDialog({ name, consequence, onDelete, onClose }: Props) {
  const { busy, failure, attempt } = useAttempt();
  return (
    <Dialog
      title={`Delete ${name}?`}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button look="danger" disabled={busy} onClick={() => attempt(() => onDelete().then(onClose))}>
            Delete
          </Button>
        </>
      }
    >
      <p>{consequence}</p>
      <Failure message={failure} />
    </Dialog>
  );
}
