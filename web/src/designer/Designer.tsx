import { ReactFlowProvider } from "@xyflow/react";
import { useEffect } from "react";
import "./designer.css";
import { Graph } from "./graph/Graph";
import { Dialogs } from "./panels/Dialogs";
import { Inspector } from "./panels/Inspector";
import { Palette } from "./panels/Palette";
import { ResultsDock } from "./panels/ResultsDock";
import { SaveBanner } from "./panels/SaveBanner";
import { Toolbar } from "./panels/Toolbar";
import { useDesigner } from "./session/context";
import { useFileDrop } from "./useFileDrop";
import { useShortcuts } from "./useShortcuts";

export function Designer() {
  return (
    <ReactFlowProvider>
      <Layout />
    </ReactFlowProvider>
  );
}

function Layout() {
  const name = useDesigner((state) => state.history.present.name);
  const busy = useDesigner(
    ({ save, checking, uploading, starting }) =>
      save.state === "saving" || checking || uploading.length > 0 || starting !== undefined,
  );
  const filesAreOver = useFileDrop();
  useShortcuts();

  useEffect(() => {
    document.title = `${name} · Braid`;
    return () => void (document.title = "Braid");
  }, [name]);

  return (
    <div className="designer" data-busy={busy}>
      <h1 className="unseen">{name}</h1>
      <Toolbar />
      <SaveBanner />
      <Palette />
      <Graph />
      <Inspector />
      <ResultsDock />
      <Dialogs />
      {filesAreOver && (
        <div className="file-drop">
          <p>Drop to add as a source</p>
        </div>
      )}
    </div>
  );
}
