package dev.braid.internal.sql.query;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.WindowRule;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.sql.bind.Binder;
import dev.braid.internal.sql.bind.WindowCells;
import dev.braid.internal.sql.graph.ComputeNode;
import dev.braid.internal.sql.graph.Graph;
import dev.braid.internal.sql.graph.JoinNode;
import dev.braid.internal.sql.graph.JoinsInWindowsNode;
import dev.braid.internal.sql.graph.Node;
import dev.braid.internal.sql.graph.RowNode;
import dev.braid.internal.sql.relation.Relation;
import dev.braid.internal.sql.relation.Traits;
import dev.braid.internal.sql.relation.WrittenWindow;
import dev.braid.internal.sql.schema.Scope;
import dev.braid.internal.sql.syntax.Formula;
import java.util.List;
import java.util.Optional;

/** Plans a window that records open and close: a sliding, session, count or state window. */
final class RecordWindow {
    private final WrittenWindow written;
    private final WindowRule rule;
    private final WindowCells.Tagged cells;

    /** The binder is that of the rows which go into the window. */
    RecordWindow(Graph graph, WrittenWindow written, Relation input, Binder binder) {
        this.written = written;
        this.rule = rule(written, input, binder);
        // A state window that the end of the input closes has its last instant at the end of time.
        Gap endGap = new Gap(rule instanceof WindowRule.State ? Times.START : 0, 1);
        this.cells = new WindowCells.Tagged(
                graph.newCell("window"),
                graph.newCell("window_start()"),
                graph.newCell("window_end()"),
                graph.newCell("event_time()"),
                endGap,
                false);
    }

    /** The input's names in the window's rows, whose time is later than the record's by any amount. */
    static Scope scopeAfter(Scope input) {
        return input.map(value -> value.retimed(new Gap(Times.START, 0), false), false);
    }

    WindowCells.Tagged cells() {
        return cells;
    }

    WindowRule rule() {
        return rule;
    }

    /** The cells in the rows of a join by this window, whose time is the window's. */
    WindowCells.Tagged cellsOfJoins() {
        return new WindowCells.Tagged(
                cells.cell(), cells.startCell(), cells.endCell(), cells.timeCell(), cells.endGap(), true);
    }

    /** Makes the step for joins that pair the records of each window. {@code joined} is what the last of them gives. */
    Relation applyToJoins(Relation joined, List<JoinNode> links, List<Optional<WindowRule>> rules) {
        return joined.after(
                        new JoinsInWindowsNode(links, rules, List.of(cells.cell(), cells.startCell(), cells.endCell())))
                .with(joined.scope().map(value -> value.retimed(Gap.ANY, false), false))
                .with(joined.traits().withFixedOrder(true));
    }

    /** As {@link #apply}, where the condition of {@code OVER (WHEN ...)} may read its own earlier hits. */
    Relation applyCounting(Relation input, Hits hits) {
        Term when = rule instanceof WindowRule.Sliding sliding ? sliding.when() : null;
        return apply(hits.apply(input, when, Sequence::ordered), rule.map(hits::outcomeOf));
    }

    Relation apply(Relation input) {
        return apply(input, rule);
    }

    private Relation apply(Relation input, WindowRule tested) {
        Relation rows = Sequence.of(input, written.span(), written.form().phrase());
        ComputeNode times = new ComputeNode(rows.edge());
        times.computeIfUsed(cells.timeCell(), new Term(new Expression.RowTime(), "event_time()"));
        Node step = RowNode.recordWindows(
                rows.after(times).edge(),
                tested,
                rows.traits().timed(),
                List.of(cells.cell(), cells.startCell(), cells.endCell()));
        return rows.after(step)
                .with(scopeAfter(rows.scope()))
                .with(rows.traits().withFixedOrder(true));
    }

    private static WindowRule rule(WrittenWindow written, Relation input, Binder binder) {
        List<Formula> arguments = written.arguments();
        if (written.form() == WrittenWindow.Form.COUNT) {
            long size = written.count(0, Long.MAX_VALUE);
            return new WindowRule.Count(size, arguments.size() == 1 ? size : written.count(1, size));
        }
        if (written.form() == WrittenWindow.Form.STATE) {
            return new WindowRule.State(
                    binder.term(arguments.get(0)),
                    arguments.size() == 1 ? null : binder.term(arguments.get(1)),
                    binder.key(written.written().partition()));
        }
        input.requireTime(written.span(), written.form().phrase());
        boolean byArrival = input.traits().timing() == Traits.Timing.ARRIVAL;
        if (written.form() == WrittenWindow.Form.SESSION) {
            return new WindowRule.Session(
                    written.nanos(1), written.nanos(2), input.traits().zone(), byArrival);
        }
        Formula when = written.written().when();
        return new WindowRule.Sliding(
                written.nanos(1),
                arguments.size() == 2 ? 0 : written.nanos(2),
                when == null ? null : binder.term(when),
                byArrival);
    }
}
