import { GripVertical } from "lucide-react";
import type { Field } from "../../api/check";
import { startAttributeDrag } from "../../merge/attributeDrag";

/** As many as node.css has room for. */
const SHOWN_AT_ONCE = 6;

export function SourceFields({ node, fields }: { node: string; fields: Field[] }) {
  const scrolls = fields.length > SHOWN_AT_ONCE;
  return (
    fields.length > 0 && (
      <ul
        className={scrolls ? "node-fields nowheel" : "node-fields"}
        aria-label="Fields"
        tabIndex={scrolls ? 0 : undefined}
      >
        {fields.map(({ name, type, samples }) => (
          <li
            key={name}
            className="nodrag"
            title={[name, ...samples].join("\n")}
            draggable
            onDragStart={(event) => startAttributeDrag(event, { node, field: name })}
          >
            <GripVertical size={11} aria-hidden />
            <span className="grow">{name}</span>
            <span className="soft">{type}</span>
          </li>
        ))}
      </ul>
    )
  );
}
