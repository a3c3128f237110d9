package dev.braid.internal.runtime.shape;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.time.Times;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What must stay the same about a step for its saved state to keep its meaning, as digests by the names that a message
 * gives them. A step that keeps nothing has none. What only picks or computes from held rows is left out.
 */
final class Aspects implements Operation.Visitor<Map<String, String>> {
    private static final String KEY = "key";
    private static final String BOUND = "time bound";
    private static final String WINDOW = "window";
    private static final String CALLS = "functions";
    private static final String SIZE = "size";
    private static final String WAY = "way of working";

    private final List<List<Cell>> inputs;

    Aspects(List<List<Cell>> inputs) {
        this.inputs = inputs;
    }

    @Override
    public Map<String, String> scan(Scan scan) {
        Scan.EventTime time = scan.time();
        String field = time == null || time.isComputed()
                ? ""
                : scan.fields().get(time.slot()).name();
        return Map.of(
                "TYPE",
                scan.source().type(),
                "way of being read",
                Digests.of(List.of(scan.live(), scan.isRefreshed(), scan.isLookedUp())),
                "TIMESTAMP",
                Digests.of(time == null ? null : List.of(field, time.format())),
                "use of a WATERMARK",
                Digests.of(time != null && time.waitNanos() != Times.END));
    }

    @Override
    public Map<String, String> rejects(Operation.Rejects rejects) {
        return Map.of();
    }

    @Override
    public Map<String, String> filter(Operation.Filter filter) {
        return Map.of();
    }

    @Override
    public Map<String, String> project(Operation.Project project) {
        return Map.of();
    }

    @Override
    public Map<String, String> unnest(Operation.Unnest unnest) {
        return Map.of();
    }

    @Override
    public Map<String, String> custom(Operation.Custom custom) {
        return Map.of();
    }

    @Override
    public Map<String, String> write(Operation.Write write) {
        return Map.of();
    }

    @Override
    public Map<String, String> union(Operation.Union union) {
        return union.ordered() ? Map.of(WAY, union.kind()) : Map.of();
    }

    @Override
    public Map<String, String> deduplicate(Operation.Deduplicate step) {
        return Map.of(KEY, digest(step.key(), step.nullsMatch()), BOUND, digest(step.withinNanos()));
    }

    @Override
    public Map<String, String> newest(Operation.Newest step) {
        return Map.of(KEY, digest(step.key()), WAY, digest(step.changing(), step.removal()));
    }

    @Override
    public Map<String, String> lastRows(Operation.LastRows step) {
        return Map.of(SIZE, digest(step.count()), WAY, digest(step.changing()));
    }

    @Override
    public Map<String, String> join(Join join) {
        return aspectsOf(join, inputs.get(Join.LEFT), inputs.get(Join.RIGHT));
    }

    @Override
    public Map<String, String> joinsInWindows(JoinsInWindows step) {
        List<String> rules = new ArrayList<>();
        List<Map<String, String>> joins = new ArrayList<>();
        for (int input = 0; input < inputs.size(); input++) {
            rules.add(Digests.of(step.rules().get(input), inputs.get(input)));
            if (input > 0) {
                List<Cell> earlier = Cells.sideBySide(inputs.subList(0, input));
                joins.add(aspectsOf(step.joins().get(input - 1), earlier, inputs.get(input)));
            }
        }
        return Map.of(WINDOW, Digests.of(rules), "joins", Digests.of(joins));
    }

    @Override
    public Map<String, String> analytic(Operation.Analytic step) {
        return Map.of(KEY, digest(step.key()), CALLS, digest(step.calls()), WAY, digest(step.timed()));
    }

    @Override
    public Map<String, String> windows(Operation.Windows step) {
        return Map.of(WINDOW, digest(step.window(), step.evenIfEmpty()));
    }

    @Override
    public Map<String, String> recordWindows(Operation.RecordWindows step) {
        return Map.of(WINDOW, digest(step.rule(), step.timed()));
    }

    @Override
    public Map<String, String> aggregate(Operation.Aggregate step) {
        return Map.of(
                WINDOW, digest(step.windowing(), step.evenIfEmpty()),
                KEY, digest(step.key()),
                CALLS, digest(step.calls()));
    }

    @Override
    public Map<String, String> sort(Operation.Sort step) {
        return Map.of(WINDOW, digest(step.windowing()), KEY, digest(step.keys()), SIZE, digest(step.limit()));
    }

    @Override
    public Map<String, String> limit(Operation.Limit step) {
        return Map.of(SIZE, digest(step.count()));
    }

    @Override
    public Map<String, String> hits(Operation.Hits step) {
        return Map.of(WAY, step.kind());
    }

    @Override
    public Map<String, String> windowTotals(Operation.WindowTotals step) {
        return Map.of(WINDOW, digest(step.windowing()));
    }

    @Override
    public Map<String, String> reconcile(Reconcile step) {
        List<String> keys = new ArrayList<>();
        for (int input = 0; input < inputs.size(); input++) {
            keys.add(Digests.of(step.sides().get(input).key(), inputs.get(input)));
        }
        return Map.of(KEY, Digests.of(keys), BOUND, digest(step.withinNanos()));
    }

    /** The rest of {@code ON} filters pairs, and may change as any filter may. */
    private static Map<String, String> aspectsOf(Join join, List<Cell> left, List<Cell> right) {
        boolean dropsOlderRows = join.pairing() instanceof Pairing.Closest closest && closest.newestAlwaysWins(join);
        List<Cell> windowed = join.pairing().isTable(Join.LEFT) ? right : left;
        return Map.of(
                KEY,
                Digests.of(List.of(Digests.of(join.leftKey(), left), Digests.of(join.rightKey(), right))),
                "time bound or window",
                Digests.of(join.pairing(), windowed),
                "kind of join",
                Digests.of(List.of(join.type(), dropsOlderRows)));
    }

    private String digest(@Nullable Object... parts) {
        return Digests.of(Arrays.asList(parts), inputs.get(0));
    }
}
