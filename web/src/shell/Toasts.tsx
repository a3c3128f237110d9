import { X } from "lucide-react";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { dismiss, useToasts } from "./toast";

export function Toasts() {
  const { toasts } = useToasts();
  return (
    <div className="toasts" aria-live="polite">
      {toasts.map(({ text, action }) => (
        <div key={text} className="toast tone-danger">
          <Notice tone="danger">{text}</Notice>
          {action && <Button onClick={action.run}>{action.label}</Button>}
          <Button look="quiet" icon={X} label="Dismiss" onClick={() => dismiss(text)} />
        </div>
      ))}
    </div>
  );
}
