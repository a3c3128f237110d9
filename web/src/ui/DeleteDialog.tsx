import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Failure } from "./Notice";
import { useAttempt } from "./useAttempt";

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
