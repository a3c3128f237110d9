package dev.braid.internal.runtime.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.row.Row;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Plays a script on one operator, on both stores at once. Every row that comes out must be expected before the next
 * event. A row's id names its input: {@code a1} is sent to the first, and {@code b1} to the second.
 */
public final class Timeline {
    /** For {@link #showing}: the row's own time. */
    public static final int ROW_TIME = -1;

    private final StepRun strict;
    private final List<StepRun> runs;
    private final int inputs;
    private int[] shown;
    private int rowsSeen;

    /** For the last step of a plan. Rows are shown by their inputs' ids, if it is a join, and else by their own. */
    public Timeline(Plan plan) {
        Step step = plan.steps().get(plan.steps().size() - 1);
        this.strict = new StepRun(plan, new StrictStore(), 1);
        this.runs =
                List.of(new StepRun(plan, EngineStore.onHeap(), 1), strict, new StepRun(plan, EngineStore.onDisk(), 1));
        this.inputs = step.inputs().size();
        int firstWidth = plan.steps().get(step.inputs().get(0).step()).width();
        this.shown = step.operation() instanceof Join ? new int[] {Fact.ID, firstWidth} : new int[] {Fact.ID};
    }

    /** Over live inputs, so that nothing waits longer than it must. */
    public static Timeline of(Operation operation) {
        int inputs = operation instanceof Join || operation instanceof Operation.Union ? 2 : 1;
        if (operation instanceof Reconcile reconcile) {
            inputs = reconcile.sides().size();
        }
        PlanBuilder plan = new PlanBuilder();
        plan.step(
                operation,
                IntStream.range(0, inputs)
                        .map(input -> plan.scan("s" + input, true, PlanBuilder.eventTime(1, false)))
                        .toArray());
        return new Timeline(plan.build());
    }

    /** Shows each row as these cells, with a dash for null. */
    public Timeline showing(int... slots) {
        shown = slots;
        return this;
    }

    public Timeline row(String id, long time, Object key) {
        return row(id, time, key, 1L);
    }

    public Timeline row(String id, long time, Object key, Object value) {
        return row(Fact.of(id, time, key, value));
    }

    public Timeline row(Fact fact) {
        expectNothing();
        int input = fact.cell(Fact.ID).toString().charAt(0) - 'a';
        runs.forEach(run -> run.send(input, fact));
        return this;
    }

    /** Retracts the row that was its input's {@code position}-th. */
    public Timeline takeBack(Fact fact, long position) {
        expectNothing();
        runs.forEach(run -> run.takeBack(fact.cell(Fact.ID).toString().charAt(0) - 'a', fact, position));
        return this;
    }

    public Timeline lateRow(String id, long time, Object key) {
        return row(Fact.of(id, time, key, 1L).asLate());
    }

    public Timeline tableRow(String id, Object key) {
        return row(id, Row.NO_TIME, key);
    }

    public Timeline watermark(char input, long time) {
        expectNothing();
        runs.forEach(run -> run.advance(input - 'a', time));
        return this;
    }

    /** Moves the time of every input. */
    public Timeline watermark(long time) {
        expectNothing();
        runs.forEach(run -> IntStream.range(0, inputs).forEach(input -> run.advance(input, time)));
        return this;
    }

    public Timeline expect(String... rows) {
        for (StepRun run : runs) {
            assertThat(run.output().stream().skip(rowsSeen).map(this::show))
                    .as("the new rows on %s", run.store().getClass().getSimpleName())
                    .containsExactly(rows);
        }
        rowsSeen += rows.length;
        return this;
    }

    public Timeline expectNothing() {
        return expect();
    }

    public Timeline expectOutputTime(long time) {
        runs.forEach(run -> assertThat(run.outputTime()).isEqualTo(time));
        return this;
    }

    /** How many rows and values are in the state. */
    public int held() {
        return ((StrictStore) strict.store()).size();
    }

    public Timeline expectHeld(int count) {
        assertThat(held()).as("rows and values held").isEqualTo(count);
        return this;
    }

    /** Passes over the rows that have come out, for a test that is about something else. */
    public Timeline skipOutput() {
        rowsSeen = strict.output().size();
        return this;
    }

    /** Ends every input, expects these last rows, and checks that the state is empty and the counts balance. */
    public Timeline end(String... rows) {
        expectNothing();
        runs.forEach(StepRun::finish);
        return expect(rows);
    }

    /** The counts of each input in turn, such as {@code "matched=2 late=1"}. */
    public Timeline expectCounts(String... counts) {
        for (StepRun run : runs) {
            assertThat(run.counts().stream().map(Timeline::spell)).containsExactly(counts);
        }
        return this;
    }

    public Timeline expectRejects(String... rejects) {
        runs.forEach(run -> assertThat(run.rejects()).containsExactly(rejects));
        return this;
    }

    public Timeline expectStatuses(Map<String, Long> statuses) {
        runs.forEach(run -> assertThat(run.statuses()).isEqualTo(statuses));
        return this;
    }

    public Timeline expectWarning(String part) {
        runs.forEach(
                run -> assertThat(run.warnings()).singleElement().asString().contains(part));
        return this;
    }

    private static String spell(Map<Outcome, Long> counts) {
        return counts.entrySet().stream()
                .map(count -> count.getKey().label() + "=" + count.getValue())
                .collect(Collectors.joining(" "));
    }

    private String show(Fact fact) {
        return Arrays.stream(shown)
                .mapToObj(slot -> slot == ROW_TIME ? "@" + fact.time() : Objects.toString(fact.cell(slot), "-"))
                .collect(Collectors.joining(" "));
    }
}
