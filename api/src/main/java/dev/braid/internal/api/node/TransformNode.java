package dev.braid.internal.api.node;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.api.record.Carriers;
import dev.braid.internal.api.record.Cells;
import dev.braid.internal.api.record.Untyped;
import dev.braid.internal.api.step.FlatMapStep;
import dev.braid.internal.api.step.Guard;
import dev.braid.internal.api.step.Rewriter;
import dev.braid.internal.api.step.RowStep;
import dev.braid.internal.core.plan.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls a function of each record's key and value. */
public final class TransformNode extends Node {
    /** What the function's result is. */
    public enum Kind {
        FILTER("filter", "passes the records that a function accepts"),
        PEEK("peek", "shows each record to a function"),
        KEY("select", "gives each record a new key"),
        VALUE("select", "gives each record a new value"),
        PAIR("select", "gives each record a new key and value"),
        VALUES("flat_map", "gives any number of values for each record"),
        PAIRS("flat_map", "gives any number of records for each");

        private final String inTally;
        private final String action;

        Kind(String inTally, String action) {
            this.inTally = inTally;
            this.action = action;
        }
    }

    private final Kind kind;
    private final Untyped.Binary function;

    public TransformNode(Node input, @Nullable String name, Kind kind, Untyped.Binary function) {
        super(List.of(input), name);
        this.kind = kind;
        this.function = function;
    }

    /** Whether it gives exactly one record for each, and is there for nothing else. */
    boolean isMapping() {
        return kind == Kind.KEY || kind == Kind.VALUE || kind == Kind.PAIR;
    }

    @Override
    Planned plan(Planner planner, List<Planned> plannedInputs) {
        Planned input = plannedInputs.get(0);
        String name = planner.name(this, kind.inTally);
        Operation.Custom operation = new Operation.Custom(kind.inTally, kind.action, false);
        Carriers carriers = planner.carriers;
        Guard guard = planner.guard(name, this);
        if (kind != Kind.VALUES && kind != Kind.PAIRS) {
            RowStep.Change change = planner.tails.changeAt(this, guard, () -> change(carriers));
            return input.as(this, planner.add(guard, name, operation, input, Cells.WIDTH, change));
        }
        planner.code
                .operators()
                .put(name, context -> new FlatMapStep(function, kind == Kind.PAIRS, carriers, guard, context));
        return input.as(this, planner.add(name, operation, plannedInputs, Cells.WIDTH));
    }

    private RowStep.Change change(Carriers carriers) {
        Rewriter rewriter = new Rewriter(carriers);
        return row -> {
            Object result = function.apply(carriers.key(row), carriers.value(row));
            return switch (kind) {
                case FILTER -> (Boolean) requireNonNull(result) ? row : null;
                case KEY -> rewriter.withKey(row, result);
                case VALUE -> rewriter.withValue(row, 0, result);
                case PAIR -> {
                    Untyped.Pair pair = (Untyped.Pair) requireNonNull(result);
                    yield rewriter.withBoth(row, pair.key(), pair.value());
                }
                default -> row;
            };
        };
    }
}
