import { useState, type DragEvent } from "react";
import { draggedAttribute, isAttributeDrag, type DraggedAttribute } from "./attributeDrag";

/** The props that make an element take attributes. It has `data-over` while one is held above it. */
export function useAttributeDrop(onAttribute: (attribute: DraggedAttribute) => void) {
  const [over, setOver] = useState(false);

  function hover(event: DragEvent) {
    if (isAttributeDrag(event)) {
      event.preventDefault();
      setOver(true);
    }
  }

  return {
    "data-over": over || undefined,
    onDragEnter: hover,
    onDragOver: hover,
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      const attribute = draggedAttribute(event);
      setOver(false);
      if (attribute) {
        event.preventDefault();
        onAttribute(attribute);
      }
    },
  };
}
