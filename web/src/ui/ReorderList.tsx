import { GripVertical } from "lucide-react";
import { useRef, useState, type DragEvent, type KeyboardEvent, type ReactNode } from "react";
import "./reorder.css";

interface Props<Item> {
  label: string;
  items: Item[];
  nameOf: (item: Item) => string;
  children: (item: Item, index: number) => ReactNode;
  onChange: (items: Item[]) => void;
}

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** A list whose items are moved by their handles: with the pointer, or with the up and down keys. */
export function ReorderList<Item>({ label, items, nameOf, children, onChange }: Props<Item>) {
  const list = useRef<HTMLOListElement>(null);
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const [announcement, setAnnouncement] = useState("");

  function move(from: number, to: number) {
    const item = items[from];
    if (item !== undefined && to !== from && to >= 0 && to < items.length) {
      onChange(items.toSpliced(from, 1).toSpliced(to, 0, item));
      setAnnouncement(`${nameOf(item)} is now ${to + 1} of ${items.length}.`);
      list.current?.children[to]?.querySelector<HTMLElement>(".reorder-handle")?.focus();
    }
  }

  function onKeyDown(event: KeyboardEvent, index: number) {
    const step = STEPS[event.key];
    if (step !== undefined) {
      event.preventDefault();
      move(index, index + step);
    }
  }

  function onDragStart(event: DragEvent, index: number) {
    event.dataTransfer.setData("application/x-braid-item", String(index));
    event.dataTransfer.effectAllowed = "move";
    event.dataTransfer.setDragImage(event.currentTarget.parentElement ?? event.currentTarget, 10, 15);
    setDrag({ from: index, to: index });
  }

  function onDragOver(event: DragEvent, index: number) {
    if (drag) {
      event.preventDefault();
      setDrag(drag.to === index ? drag : { ...drag, to: index });
    }
  }

  function onDrop(event: DragEvent, index: number) {
    if (drag) {
      event.preventDefault();
      move(drag.from, index);
    }
  }

  const dropSide = (index: number) =>
    drag?.to !== index || drag.from === index ? undefined : drag.from < index ? "after" : "before";

  return (
    <>
      <ol ref={list} className="reorder" aria-label={label}>
        {items.map((item, index) => (
          <li
            key={index}
            data-drop={dropSide(index)}
            onDragEnter={(event) => onDragOver(event, index)}
            onDragOver={(event) => onDragOver(event, index)}
            onDrop={(event) => onDrop(event, index)}
          >
            {/* Firefox does not let a real button be dragged. */}
            <span
              className="reorder-handle"
              role="button"
              tabIndex={0}
              draggable
              aria-label={`Move ${nameOf(item)}`}
              title="Drag, or press the up or down key"
              onKeyDown={(event) => onKeyDown(event, index)}
              onDragStart={(event) => onDragStart(event, index)}
              onDragEnd={() => setDrag(undefined)}
            >
              <GripVertical size={14} aria-hidden />
            </span>
            <div className="grow labelled">{children(item, index)}</div>
          </li>
        ))}
      </ol>
      <span className="unseen" aria-live="polite">
        {announcement}
      </span>
    </>
  );
}
