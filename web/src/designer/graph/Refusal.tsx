import { Waves } from "lucide-react";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { useDesigner, useNameOf, useSession } from "../session/context";

/** Why a batch was not connected to this join's left, and the way out. */
export function Refusal({ node }: { node: string }) {
  const { editor } = useSession();
  const refused = useDesigner((state) => state.refused);
  const nameOf = useNameOf();
  return (
    refused?.to === node && (
      <div
        className="refusal stack nodrag nopan nokey"
        onKeyDown={({ key }) => key === "Escape" && editor.dismissRefusal()}
      >
        <Notice tone="danger">
          The left input must be streaming, since each of its records looks for its partners as it arrives, and “
          {nameOf(refused.from)}” is a batch. Play it as a stream, or connect it on the right.
        </Notice>
        <div className="row">
          <Button look="primary" icon={Waves} autoFocus onClick={() => editor.playAsStream(refused)}>
            Play as a stream
          </Button>
          <Button onClick={() => editor.dismissRefusal()}>Cancel</Button>
        </div>
      </div>
    )
  );
}
