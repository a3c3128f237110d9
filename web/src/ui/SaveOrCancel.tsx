import { Button } from "./Button";

interface Props {
  /** What the main button is called. */
  label?: string;
  onSave: () => void;
  onCancel: () => void;
}

/** A dialog's actions. */
export function SaveOrCancel({ label = "Save", onSave, onCancel }: Props) {
  return (
    <>
      <Button onClick={onCancel}>Cancel</Button>
      <Button look="primary" onClick={onSave}>
        {label}
      </Button>
    </>
  );
}
