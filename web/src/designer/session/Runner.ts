import type { Canvas } from "../../api/canvas";
import { canvases, runs } from "../../api/canvases";
import { RequestError, takeoverAfter, type Takeover } from "../../api/client";
import type { Run } from "../../api/run";
import type { ResultsView } from "../../results/views";
import { attempt, toast } from "../../shell/toast";
import { nodeIn } from "../document/edits";
import { outputsOf } from "../document/ports";
import type { Saver } from "../document/Saver";
import { firstPortOf } from "./Editor";
import type { DesignerState, DesignerStore } from "./state";

/** Most previews of files are over at once, so the first questions come quickly. */
const FIRST_POLL_MILLIS = 60;
const POLL_MILLIS = 500;

/** Starts and ends the runs of a canvas, and keeps the counts of the one that is shown up to date. */
export class Runner {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private closed = false;
  private deployed: { run: string; canvas: Canvas } | undefined;

  constructor(
    private readonly store: DesignerStore,
    private readonly saver: Saver,
  ) {}

  private get state(): DesignerState {
    return this.store.getState();
  }

  async preview(node?: string): Promise<void> {
    const run = await attempt("The canvas did not run.", () => this.start("preview"));
    if (run) {
      this.openResults(node);
    }
  }

  async deploy(takeover?: Takeover): Promise<void> {
    const run = await attempt(
      "The canvas was not deployed.",
      () => this.start("deployment", takeover),
      (failure) => {
        const way = failure instanceof RequestError ? takeoverAfter(failure.message) : undefined;
        return (
          way && { label: "drain" in way ? "Drain and deploy" : "Deploy afresh", run: () => void this.deploy(way) }
        );
      },
    );
    if (run) {
      this.openResults();
    } else {
      await this.showDeploymentGoingOn();
    }
  }

  async end(how: "stop" | "drain"): Promise<void> {
    const { run } = this.state;
    const ended = run && (await attempt(`The run did not ${how}.`, () => runs[how](run.id)));
    if (ended) {
      this.update(ended);
    }
  }

  showResults(node: string, view: ResultsView): void {
    this.store.setState({ selection: [node], results: { node, view } });
  }

  /** Opens the bottom panel on the given node, else on the selected one, else on the last. */
  openResults(wanted?: string): void {
    const { run, history, selection, results } = this.state;
    const { nodes, edges } = history.present;
    const ran = (id: string) => run?.nodes[id] !== undefined;
    const last = nodes.findLast(({ id }) => ran(id) && !edges.some((edge) => edge.from === id && ran(edge.to)));
    const selected = selection.length === 1 ? selection[0] : undefined;
    const node = nodeIn(history.present, wanted ?? selected) ?? last ?? nodes[0];
    if (node) {
      const shown = outputsOf(node).find(({ id }) => results?.node === node.id && results.view.port === id);
      this.showResults(node.id, { kind: "rows", port: shown?.id ?? firstPortOf(node) });
    }
  }

  closeResults(): void {
    this.store.setState({ results: undefined });
  }

  showDeployment(): void {
    const { deployment, history } = this.state;
    if (deployment) {
      const remembered = this.deployed?.run === deployment.id ? this.deployed.canvas : undefined;
      this.show(deployment, remembered ?? (deployment.revision === this.saver.revision ? history.present : undefined));
    }
  }

  /** What the server says is deployed, perhaps by another tab. */
  deploymentSeen(deployment: Run | undefined): void {
    const { run } = this.state;
    this.store.setState({ deployment });
    if (deployment && (run === undefined || (run.kind === "deployment" && run.id !== deployment.id))) {
      this.showDeployment();
    }
  }

  forget(): void {
    clearTimeout(this.timer);
    this.store.setState({ run: undefined, ranOn: undefined, results: undefined, deployment: undefined });
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  private async start(kind: Run["kind"], takeover?: Takeover): Promise<Run | undefined> {
    if (this.state.starting) {
      return undefined;
    }
    this.store.setState({ starting: kind });
    try {
      await this.saver.flush();
      const { id, canvas } = this.saver;
      if (id === undefined) {
        return undefined;
      }
      const run = await (kind === "preview" ? canvases.preview(id) : canvases.deploy(id, takeover));
      this.show(run, canvas);
      return run;
    } finally {
      this.store.setState({ starting: undefined });
    }
  }

  /** A deployment pauses while its successor is tried, and a poll may have taken that for its end. */
  private async showDeploymentGoingOn(): Promise<void> {
    const { run } = this.state;
    const now = run?.kind === "deployment" ? await runs.get(run.id).catch(() => undefined) : undefined;
    if (now && this.state.run?.id === now.id) {
      this.show(now, this.state.ranOn);
    }
  }

  private show(run: Run, ranOn: Canvas | undefined): void {
    if (run.kind === "deployment" && ranOn) {
      this.deployed = { run: run.id, canvas: ranOn };
    }
    this.store.setState({ run, ranOn, ...(run.kind === "deployment" && { deployment: run }) });
    this.pollAfter(run, FIRST_POLL_MILLIS);
  }

  /** An answer may be overtaken, by a new run or by the end of this one. */
  private update(run: Run): void {
    const shown = this.state.run;
    if (shown?.id === run.id && shown.state === "running") {
      this.store.setState({ run, ...(run.kind === "deployment" && { deployment: run }) });
    }
  }

  private pollAfter(run: Run, millis: number): void {
    clearTimeout(this.timer);
    if (run.state === "running" && !this.closed) {
      this.timer = setTimeout(() => void this.poll(run.id, Math.min(millis * 1.5, POLL_MILLIS)), millis);
    }
  }

  private async poll(id: string, nextMillis: number): Promise<void> {
    try {
      // The server forgets a run when its successor starts, which is before this page hears of that.
      if (!this.state.starting) {
        this.update(await runs.get(id));
      }
    } catch (failure) {
      const isGone = failure instanceof RequestError && failure.status === 404;
      if (isGone && !this.state.starting && this.state.run?.id === id) {
        toast("The server no longer has this run. It was restarted, or the canvas was run from elsewhere.");
        this.forget();
      }
    }
    const { run } = this.state;
    if (run?.id === id) {
      this.pollAfter(run, nextMillis);
    }
  }
}
