import { lazy, Suspense } from "react";
import { DesignerPage } from "../designer/DesignerPage";
import { CanvasesPage } from "../home/CanvasesPage";
import { FaultBoundary } from "./FaultBoundary";
import { Navigation } from "./Navigation";
import { useRoute, type Route } from "./route";
import "./shell.css";
import { Toasts } from "./Toasts";
import { TokenDialog } from "./TokenDialog";

const RulesPage = lazy(async () => ({ default: (await import("../operate/RulesPage")).RulesPage }));
const RulePage = lazy(async () => ({ default: (await import("../operate/RulePage")).RulePage }));
const StreamsPage = lazy(async () => ({ default: (await import("../operate/StreamsPage")).StreamsPage }));

export function App() {
  const { route, visit } = useRoute();
  return (
    <div className="shell">
      <Navigation current={route.page} />
      <main className="shell-page">
        <FaultBoundary key={visit}>
          <Suspense>
            <Page route={route} />
          </Suspense>
        </FaultBoundary>
      </main>
      <Toasts />
      <TokenDialog />
    </div>
  );
}

function Page({ route }: { route: Route }) {
  switch (route.page) {
    case "canvas":
      return <DesignerPage id={route.id} />;
    case "canvases":
      return <CanvasesPage />;
    case "rules":
      return route.id === undefined ? <RulesPage /> : <RulePage id={route.id} />;
    case "streams":
      return <StreamsPage />;
  }
}
