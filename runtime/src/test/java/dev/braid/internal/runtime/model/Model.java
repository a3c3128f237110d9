package dev.braid.internal.runtime.model;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.runtime.harness.Fact;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The slow, obvious meaning of a plan: whole lists in, whole lists out, by nested loops. It knows nothing of arrival,
 * clocks or state, and shares no code with the operators.
 */
public final class Model {
    private Model() {}

    /** The answer of every step, given the feed of each source by its name. */
    public static List<Answer> run(Plan plan, Map<String, Feed> feeds) {
        List<Answer> answers = new ArrayList<>();
        for (Step step : plan.steps()) {
            Answer answer = new Answer(step.inputs().size());
            if (step.operation() instanceof Scan scan) {
                boolean rejectLate = scan.time() != null && scan.time().rejectLate();
                feeds.get(step.name()).facts().stream()
                        .filter(fact -> !(rejectLate && fact.late()))
                        .forEach(answer.rows()::add);
            } else {
                List<Step> from = step.inputs().stream()
                        .map(input -> plan.steps().get(input.step()))
                        .toList();
                List<List<Fact>> inputs = step.inputs().stream()
                        .map(input -> answers.get(input.step()).rows())
                        .toList();
                int[] widths = from.stream().mapToInt(Step::width).toArray();
                apply(step.operation(), inputs, widths, feeds.get(from.get(0).name()), answer);
            }
            answers.add(answer);
        }
        return answers;
    }

    /** Whether the order of the step's rows, and not only their set, is the model's. */
    public static boolean fixesOrder(Operation operation) {
        if (operation instanceof Join join) {
            return join.pairing() instanceof Pairing.Closest
                    || join.pairing() instanceof Pairing.SameWindow
                    || join.pairing() instanceof Pairing.TablePerWindow
                    || (join.pairing() instanceof Pairing.Table table
                            && !join.type().keeps(table.tableInput()));
        }
        if (operation instanceof Operation.Union union) {
            return union.ordered();
        }
        if (operation instanceof Operation.Aggregate aggregate) {
            return aggregate.windowing() != null;
        }
        return !(operation instanceof Reconcile || operation instanceof Operation.Newest);
    }

    private static void apply(Operation operation, List<List<Fact>> inputs, int[] widths, Feed feed, Answer answer) {
        List<Fact> facts = inputs.get(0);
        if (operation instanceof Join join) {
            new JoinModel(join, widths, answer).run(facts, inputs.get(Join.RIGHT));
        } else if (operation instanceof JoinsInWindows joins) {
            new JoinsInWindowsModel(joins, answer).run(inputs);
        } else if (operation instanceof Operation.LastRows last) {
            FlowModel.lastRows(last.count(), facts, answer);
        } else if (operation instanceof Reconcile reconcile) {
            new ReconcileModel(reconcile, widths, answer).run(inputs);
        } else if (operation instanceof Operation.Filter filter) {
            FlowModel.filter(filter, facts, answer);
        } else if (operation instanceof Operation.Project project) {
            FlowModel.project(project, facts, answer);
        } else if (operation instanceof Operation.Union union) {
            FlowModel.union(union, inputs, answer);
        } else if (operation instanceof Operation.Deduplicate deduplicate) {
            FlowModel.deduplicate(deduplicate, facts, feed, answer);
        } else if (operation instanceof Operation.Newest newest) {
            FlowModel.newest(newest, facts, answer);
        } else if (operation instanceof Operation.Limit limit) {
            FlowModel.limit(limit.count(), facts, answer);
        } else if (operation instanceof Operation.Analytic analytic) {
            AnalyticModel.run(analytic, facts, answer);
        } else if (operation instanceof Operation.Windows windows) {
            GroupModel.windows(windows, facts, answer);
        } else if (operation instanceof Operation.RecordWindows windows) {
            new RecordWindowModel(windows, answer).run(facts);
        } else if (operation instanceof Operation.Aggregate aggregate) {
            GroupModel.aggregate(aggregate, facts, widths[0], answer);
        } else if (operation instanceof Operation.Sort sort) {
            GroupModel.sort(sort, facts, answer);
        } else if (operation instanceof Operation.Write) {
            answer.rows().addAll(facts);
        } else {
            throw new IllegalArgumentException("the model does not know " + operation.kind());
        }
    }
}
