import { useReactFlow } from "@xyflow/react";
import { Maximize, Network, ZoomIn, ZoomOut } from "lucide-react";
import { Button } from "../../ui/Button";
import { useSession } from "../session/context";
import { FIT } from "./useKeepInView";

export function useTidy(): () => void {
  const { editor } = useSession();
  const { getNode } = useReactFlow();
  return () => void editor.tidy((id) => getNode(id)?.measured?.height);
}

export function ViewControls({ onUse }: { onUse: () => void }) {
  const { zoomIn, zoomOut, fitView } = useReactFlow();
  const tidy = useTidy();
  return (
    <div className="view-controls" role="group" aria-label="View" onClickCapture={onUse}>
      <Button look="quiet" icon={ZoomIn} label="Zoom in" onClick={() => void zoomIn()} />
      <Button look="quiet" icon={ZoomOut} label="Zoom out" onClick={() => void zoomOut()} />
      <Button look="quiet" icon={Maximize} label="Fit to view" onClick={() => void fitView(FIT)} />
      <Button look="quiet" icon={Network} label="Tidy layout" onClick={tidy} />
    </div>
  );
}
