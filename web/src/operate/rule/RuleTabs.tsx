import { useId, useState, type KeyboardEvent } from "react";
import type { Rule } from "../api/rules";
import { LiveOutput } from "./LiveOutput";
import { Rejects } from "./Rejects";
import { WhyPanel } from "./WhyPanel";

const TABS = ["Output", "Rejects", "Why", "Definition"] as const;
type Tab = (typeof TABS)[number];

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function RuleTabs({ id, rule, onEdit }: { id: string; rule: Rule; onEdit: (sql: string) => void }) {
  const [open, setOpen] = useState<Tab>("Output");
  const prefix = useId();
  const panel = (tab: Tab) => ({ role: "tabpanel", "aria-labelledby": prefix + tab, hidden: tab !== open });

  function move(event: KeyboardEvent) {
    const step = ARROWS[event.key];
    if (step !== undefined) {
      const next = TABS.at((TABS.indexOf(open) + step) % TABS.length) ?? open;
      setOpen(next);
      document.getElementById(prefix + next)?.focus();
    }
  }

  // The output and an answer are kept while another tab is open.
  return (
    <section className="rule-tabs operate-card">
      <div role="tablist" aria-label="Views of the rule" onKeyDown={move}>
        {TABS.map((tab) => (
          <button
            key={tab}
            id={prefix + tab}
            type="button"
            role="tab"
            aria-selected={tab === open}
            tabIndex={tab === open ? 0 : -1}
            onClick={() => setOpen(tab)}
          >
            {tab}
          </button>
        ))}
      </div>
      <div {...panel("Output")}>
        <LiveOutput id={id} />
      </div>
      <div {...panel("Rejects")}>{open === "Rejects" && <Rejects id={id} />}</div>
      <div {...panel("Why")}>
        <WhyPanel key={rule.sql} id={id} sql={rule.sql} onEdit={onEdit} />
      </div>
      <div {...panel("Definition")}>
        <div className="rule-panel padded stack" tabIndex={0}>
          <h3>Query</h3>
          <pre>{rule.sql}</pre>
          <h3>Actions</h3>
          <pre>{rule.actions.map((action) => JSON.stringify(action)).join("\n")}</pre>
          {rule.options && (
            <>
              <h3>Options</h3>
              <pre>{JSON.stringify(rule.options)}</pre>
            </>
          )}
        </div>
      </div>
    </section>
  );
}
