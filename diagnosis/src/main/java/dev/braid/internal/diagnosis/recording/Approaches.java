package dev.braid.internal.diagnosis.recording;

import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.flow.FilterOperator;
import dev.braid.internal.operators.flow.ProjectOperator;
import dev.braid.internal.operators.flow.UnionOperator;
import dev.braid.internal.runtime.flow.Receiver;
import dev.braid.internal.runtime.flow.Witness;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The ways by which records reach a join. A late record may be set aside on the way, by {@code LATE="reject"} or by the
 * step that puts a rule's stream in order. It is then taken through the remaining steps here, to be a candidate too.
 */
public final class Approaches {
    /** Where witnesses are placed. */
    public interface Posts {
        void add(int step, int input, Witness witness);
    }

    private final Plan plan;
    private final Workbench workbench;
    private final Posts posts;
    private final BitSet sources = new BitSet();
    private final BitSet behindState = new BitSet();

    public Approaches(Plan plan, Step join, Journal journal, Workbench workbench, Posts posts) {
        this.plan = plan;
        this.workbench = workbench;
        this.posts = posts;
        for (int index = 0; index < join.inputs().size(); index++) {
            int input = index;
            trace(join.inputs().get(input), row -> journal.addHeldBack(input, row));
        }
    }

    /** The steps of the sources that pass no step with state, so that to keep one's late record changes no other row. */
    public BitSet directSources() {
        BitSet direct = (BitSet) sources.clone();
        direct.andNot(behindState);
        return direct;
    }

    private void trace(Input from, Consumer<Row> onward) {
        Step step = plan.steps().get(from.step());
        if (step.operation() instanceof Scan) {
            sources.set(from.step());
            posts.add(from.step(), 0, passingLateRows(onward));
            return;
        }
        Function<Context, Operator> maker = statelessOperator(step.operation());
        if (maker == null) {
            behindState.or(plan.upstreamOf(List.of(from)));
            return;
        }
        Receiver node = workbench.node(step, maker, onward);
        for (int index = 0; index < step.inputs().size(); index++) {
            int input = index;
            Consumer<Row> through = row -> node.accept(input, row);
            if (step.operation().isTimeBound()) {
                posts.add(from.step(), input, passingLateRows(through));
            }
            trace(step.inputs().get(input), through);
        }
    }

    private static @Nullable Function<Context, Operator> statelessOperator(Operation operation) {
        if (operation instanceof Operation.Filter filter) {
            return context -> new FilterOperator(filter, context);
        }
        if (operation instanceof Operation.Project project) {
            return context -> new ProjectOperator(project, context);
        }
        return operation instanceof Operation.Union union ? context -> new UnionOperator(union, true, context) : null;
    }

    private static Witness passingLateRows(Consumer<Row> onward) {
        RowBuilder copy = new RowBuilder();
        return new Witness() {
            @Override
            public void ended(Row row, Outcome outcome) {
                if (outcome == Outcome.LATE) {
                    onward.accept(Playback.inTime(row, copy));
                }
            }
        };
    }
}
