package dev.braid.internal.runtime.harness;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Layout;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Builds a plan step by step. Each method returns the index of the step that it added. */
public final class PlanBuilder {
    public static final String CONNECTOR = "memory";
    public static final List<String> FIELDS = List.of("id", "key", "value", "time");

    private final List<Step> steps = new ArrayList<>();

    public static Endpoint endpoint(String name) {
        return new Endpoint(name, CONNECTOR, Map.of(), Path.of("."));
    }

    public static List<Scan.Field> fields(List<String> names) {
        return names.stream()
                .map(name -> new Scan.Field(name, null, List.of(names.indexOf(name))))
                .toList();
    }

    public static Scan.EventTime eventTime(long wait, boolean rejectLate) {
        return new Scan.EventTime(Fact.TIME, Terms.NANOSECONDS, wait, rejectLate);
    }

    /** A source of {@link Fact}s. */
    public int scan(String name, boolean live, Scan.EventTime time) {
        return scan(name, live, fields(FIELDS), time);
    }

    public int scan(String name, boolean live, List<Scan.Field> fields, Scan.EventTime time) {
        Scan scan = new Scan(endpoint(name), live, fields, false, time);
        return add(new Step(name, scan, List.of(), fields.size()));
    }

    public int step(Operation operation, int... from) {
        String name = operation.kind() + "_" + steps.size();
        return add(new Step(name, operation, inputs(from), width(operation, from)));
    }

    public int write(String sink, int from) {
        List<String> names =
                IntStream.range(0, width(from)).mapToObj(slot -> "c" + slot).toList();
        Operation write = new Operation.Write(endpoint(sink), List.of(new Layout.Columns(names)));
        return add(new Step(sink, write, inputs(from), 0));
    }

    public int width(int step) {
        return steps.get(step).width();
    }

    public Plan build() {
        return new Plan(steps, List.of());
    }

    private int add(Step step) {
        steps.add(step);
        return steps.size() - 1;
    }

    /** The inputs are called a, b, c and so on, and a reject line shows a row's first cell. */
    private static List<Input> inputs(int... from) {
        return IntStream.range(0, from.length)
                .mapToObj(input -> new Input(from[input], Character.toString('a' + input), new Expression.Column(0)))
                .toList();
    }

    private int width(Operation operation, int[] from) {
        int inputCells = Arrays.stream(from).map(this::width).sum();
        if (operation instanceof Operation.Rejects) {
            return Operation.Rejects.COLUMNS.size();
        }
        if (operation instanceof Join join) {
            boolean windowed =
                    join.pairing() instanceof Pairing.SameWindow || join.pairing() instanceof Pairing.TablePerWindow;
            return inputCells + (windowed ? 1 : 0);
        }
        if (operation instanceof JoinsInWindows joins) {
            return inputCells + joins.joins().size() + Operation.RecordWindows.ADDED_CELLS;
        }
        if (operation instanceof Reconcile reconcile) {
            return inputCells
                    + reconcile.sides().stream()
                            .mapToInt(side -> 1 + side.aggregates().size())
                            .sum()
                    + 3;
        }
        if (operation instanceof Operation.Aggregate aggregate) {
            boolean onGrid =
                    aggregate.windowing() != null && !aggregate.windowing().tagged();
            return inputCells + aggregate.calls().size() + (onGrid ? 1 : 0);
        }
        if (operation instanceof Operation.Hits) {
            return width(from[0]) + 3;
        }
        if (operation instanceof Operation.WindowTotals totals) {
            return width(from[0]) + totals.calls().size();
        }
        if (operation instanceof Operation.Analytic analytic) {
            return inputCells + analytic.calls().size();
        }
        if (operation instanceof Operation.RecordWindows) {
            return inputCells + Operation.RecordWindows.ADDED_CELLS;
        }
        if (operation instanceof Operation.Project project) {
            return project.cells().size();
        }
        return width(from[0]) + (operation instanceof Operation.Windows windows ? (windows.evenIfEmpty() ? 2 : 1) : 0);
    }
}
