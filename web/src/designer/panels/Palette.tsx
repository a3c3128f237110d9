import { Upload } from "lucide-react";
import { FileButton } from "../../ui/FileButton";
import { startNodeDrag } from "../graph/nodeDrag";
import { NodeIcon } from "../NodeIcon";
import { GROUPS, NODE_KINDS, NODE_TYPES } from "../nodeKinds";
import { useSession } from "../session/context";

export function Palette() {
  const { editor } = useSession();
  return (
    <aside className="palette" aria-label="Palette">
      <FileButton icon={Upload} multiple onFiles={(files) => void editor.addFiles(files)}>
        Upload files
      </FileButton>
      {GROUPS.map((group) => (
        <div key={group}>
          <h2>{group}</h2>
          {NODE_TYPES.filter((type) => NODE_KINDS[type].group === group).map((type) => (
            <button
              key={type}
              type="button"
              className="palette-item row"
              title={NODE_KINDS[type].description}
              draggable
              onDragStart={(event) => startNodeDrag(event, type)}
              onClick={() => editor.add(type)}
            >
              <NodeIcon type={type} />
              {NODE_KINDS[type].label}
            </button>
          ))}
        </div>
      ))}
    </aside>
  );
}
