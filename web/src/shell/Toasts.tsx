import { X } from "lucide-react";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { dismiss, useToasts } from "./toast";

export function Toasts() {
  const { toasts } = useToasts();
  return (
    <div className="toasts" aria-live="polite">
      {toasts.map(({ tone, text, action }) => (
        <div key={text} className={`toast tone-${tone}`}>
          <Notice tone={tone}>{text}</Notice>
          {action && <Button onClick={action.run}>{action.label}</Button>}
          <Button look="quiet" icon={X} label="Dismiss" onClick={() => dismiss(text)} />
        </div>
      ))}
    </div>
  );
}
