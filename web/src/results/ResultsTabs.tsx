import type { KeyboardEvent } from "react";
import { formatCount } from "../ui/formatCount";
import { Badge } from "../ui/Notice";
import { viewId, type ResultsView, type Tab } from "./views";

interface Props {
  tabs: Tab[];
  view: ResultsView;
  onView: (view: ResultsView) => void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function ResultsTabs({ tabs, view, onView }: Props) {
  const selected = tabs.findIndex((tab) => viewId(tab.view) === viewId(view));

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    const next =
      step === undefined ? undefined : event.currentTarget.children[(selected + step + tabs.length) % tabs.length];
    if (next instanceof HTMLElement) {
      event.preventDefault();
      next.focus();
      next.click();
    }
  }

  return (
    <div className="results-tabs" role="tablist" aria-label="Records" onKeyDown={onKeyDown}>
      {tabs.map((tab, index) => (
        <button
          key={viewId(tab.view)}
          type="button"
          role="tab"
          aria-selected={index === selected}
          tabIndex={index === Math.max(0, selected) ? 0 : -1}
          onClick={() => onView(tab.view)}
        >
          {tab.name} <Badge tone={tab.view.kind === "rows" ? "plain" : "warning"}>{formatCount(tab.count)}</Badge>
        </button>
      ))}
    </div>
  );
}
