import { Copy, Download, Pencil, Plus, Trash2, Upload } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { canvases, type CanvasSummary } from "../api/canvases";
import { unusedName } from "../designer/document/edits";
import { lastSessionClosed } from "../designer/session/opening";
import { canvasLink, goToCanvas, NEW_CANVAS } from "../shell/route";
import { attempt } from "../shell/toast";
import { Button } from "../ui/Button";
import { DeleteDialog } from "../ui/DeleteDialog";
import { FileButton } from "../ui/FileButton";
import { Badge } from "../ui/Notice";
import { Examples } from "./Examples";
import { RenameDialog } from "./RenameDialog";
import "./home.css";

const SAVED = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function CanvasesPage() {
  const [listed, setListed] = useState<CanvasSummary[]>();
  const [asking, setAsking] = useState<{ to: "rename" | "delete"; canvas: CanvasSummary }>();

  const refresh = useCallback(
    () =>
      void attempt("The canvases could not be listed.", async () => {
        await lastSessionClosed();
        setListed((await canvases.list()).sort((one, other) => other.saved - one.saved));
      }),
    [],
  );
  useEffect(refresh, [refresh]);

  async function duplicate(canvas: CanvasSummary) {
    const taken = listed?.map(({ name }) => name) ?? [];
    await canvases.duplicate(canvas.id, unusedName(`${canvas.name} (copy)`, taken));
    refresh();
  }

  function importFile(file: File) {
    void attempt(`${file.name} was not imported.`, async () => goToCanvas((await canvases.create(file)).id));
  }

  function closeDialog() {
    setAsking(undefined);
    refresh();
  }

  return (
    <div className="canvases">
      <div className="row">
        <h1 className="grow">Canvases</h1>
        <FileButton icon={Upload} accept=".json" onFiles={([file]) => file && importFile(file)}>
          Import
        </FileButton>
        <Button look="primary" icon={Plus} onClick={() => goToCanvas(NEW_CANVAS)}>
          New canvas
        </Button>
      </div>
      {listed?.length === 0 && (
        <p className="soft">There are none yet. A canvas is saved here as soon as it has a node.</p>
      )}
      {Boolean(listed?.length) && (
        <ul className="canvas-list" aria-label="Canvases">
          {listed?.map((canvas) => (
            <li key={canvas.id} className="row">
              <div className="grow">
                <a href={canvasLink(canvas.id)}>{canvas.name || "Untitled canvas"}</a>
                <p className="hint">
                  {canvas.nodes} {canvas.nodes === 1 ? "node" : "nodes"} · saved {SAVED.format(canvas.saved)}
                </p>
              </div>
              {canvas.deployment?.state === "running" && <Badge tone="good">Deployed</Badge>}
              {canvas.deployment?.state === "failed" && <Badge tone="danger">Deployment failed</Badge>}
              <Button look="quiet" icon={Pencil} label="Rename" onClick={() => setAsking({ to: "rename", canvas })} />
              <Button
                look="quiet"
                icon={Copy}
                label="Duplicate"
                onClick={() => void attempt("The canvas was not duplicated.", () => duplicate(canvas))}
              />
              <Button
                look="quiet"
                icon={Download}
                label="Export"
                onClick={() =>
                  void attempt("The canvas was not exported.", () => canvases.export(canvas.id, canvas.name))
                }
              />
              <Button look="quiet" icon={Trash2} label="Delete" onClick={() => setAsking({ to: "delete", canvas })} />
            </li>
          ))}
        </ul>
      )}
      <Examples heading="Examples" />
      {asking?.to === "rename" && <RenameDialog canvas={asking.canvas} onClose={closeDialog} />}
      {asking?.to === "delete" && (
        <DeleteDialog
          name={`“${asking.canvas.name}”`}
          consequence="This cannot be undone. Its files stay on the server."
          onDelete={() => canvases.remove(asking.canvas.id)}
          onClose={closeDialog}
        />
      )}
    </div>
  );
}
