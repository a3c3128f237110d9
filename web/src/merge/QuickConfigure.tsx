import { ChevronDown, KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/Button";
import { AddAttributeDialog } from "./AddAttributeDialog";
import type { MergeProps } from "./inputs";
import { ConfigureInputDialog } from "./KeysDialog";
import "./merge.css";

/** What a merge offers on the graph. It must stay mounted while one of its dialogs is open. */
export function QuickConfigure(props: MergeProps) {
  const [expanded, setExpanded] = useState(false);
  const [dialog, setDialog] = useState<"input" | "attribute">();

  function close() {
    setDialog(undefined);
    setExpanded(false);
  }

  return (
    <div className="merge-quick nodrag nopan nokey" onKeyDown={(event) => event.key === "Escape" && setExpanded(false)}>
      <Button aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
        Quick Configure Options
        <ChevronDown size={14} aria-hidden />
      </Button>
      {expanded && (
        <div className="merge-quick-options">
          <Button look="quiet" icon={KeyRound} onClick={() => setDialog("input")}>
            Configure Input
          </Button>
          {!props.node.settings.allAttributes && (
            <Button look="quiet" icon={Plus} onClick={() => setDialog("attribute")}>
              Add Attribute
            </Button>
          )}
        </div>
      )}
      {dialog === "input" && <ConfigureInputDialog {...props} onClose={close} />}
      {dialog === "attribute" && <AddAttributeDialog {...props} onClose={close} />}
    </div>
  );
}
