import { X } from "lucide-react";
import { useEffect, useId, useRef, type CSSProperties, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { Button } from "./Button";

interface Props {
  title: string;
  width?: number;
  actions?: ReactNode;
  children: ReactNode;
  onClose: () => void;
}

const FIRST_CONTROL = ".dialog-body :is(input, select, textarea, button, [contenteditable]):not(:disabled)";

/** A modal dialog, which is open for as long as it is rendered. */
export function Dialog({ title, width = 480, actions, children, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useEffect(() => {
    const opener = document.activeElement;
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>(FIRST_CONTROL)?.focus();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) {
        opener.focus();
      }
    };
  }, []);

  return createPortal(
    <dialog
      ref={dialog}
      // The class keeps the graph from taking keys that are pressed here, such as Delete.
      className="dialog nokey"
      style={{ "--dialog-width": `${width}px` } as CSSProperties}
      aria-labelledby={titleId}
      onCancel={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onClose();
      }}
    >
      <div className="dialog-head row">
        <h2 id={titleId} className="grow">
          {title}
        </h2>
        <Button look="quiet" icon={X} label="Close" onClick={onClose} />
      </div>
      <div className="dialog-body stack">{children}</div>
      {actions && <div className="dialog-actions row">{actions}</div>}
    </dialog>,
    document.body,
  );
}
