package dev.braid.internal.flink.plan;

import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A plan cut into stages, each of which is one Flink operator. A stage's head is a source or a step that keeps something, and
 * the steps that keep nothing follow it in the same tasks. Steps are known by their indexes in the plan.
 */
public final class Stages {
    private final Plan plan;
    private final List<Spread> spreads;
    private final List<Route> routes = new ArrayList<>();

    public Stages(Plan plan, boolean logsRejects) {
        this.plan = plan;
        this.spreads = Spreads.of(plan);
        for (int index = 0; index < spreads.size(); index++) {
            addRoutesTo(index);
        }
        if (logsRejects) {
            addRoute(
                    rejectsLog(),
                    0,
                    IntStream.range(0, spreads.size())
                            .filter(index -> isHead(index) || isSink(index))
                            .boxed());
        }
    }

    public Plan plan() {
        return plan;
    }

    public Step step(int index) {
        return plan.steps().get(index);
    }

    public Spread spreadOf(int step) {
        return spreads.get(step);
    }

    /** Stands for the output of {@code --rejects}, as if it were one more sink. */
    public int rejectsLog() {
        return spreads.size();
    }

    public boolean isSink(int step) {
        return step == rejectsLog() || is(step, Spread.Kind.SINK);
    }

    public boolean isHead(int step) {
        return !isSink(step) && !is(step, Spread.Kind.WITH_INPUT) && !is(step, Spread.Kind.WITH_JOIN);
    }

    /** The step's name in Flink's checkpoints and in reports of counts. A source and a sink may have one name. */
    public String idOf(int step) {
        if (step == rejectsLog()) {
            return "--rejects";
        }
        return (isSink(step) ? "sink " : step(step).operation() instanceof Scan ? "source " : "")
                + step(step).name();
    }

    /** The head and the other steps of its stage, in the plan's order. */
    public List<Integer> membersOf(int head) {
        return IntStream.range(0, spreads.size())
                .filter(step -> headsOf(step).anyMatch(found -> found == head))
                .boxed()
                .toList();
    }

    public List<Route> routes() {
        return routes;
    }

    public List<Route> routesTo(int step) {
        return routes.stream().filter(route -> route.to() == step).toList();
    }

    /** The routes that the rows of a step take. */
    public List<Route> routesOfRows(int step) {
        return routes.stream()
                .filter(route -> !carriesRejects(route)
                        && step(route.to()).inputs().get(route.input()).step() == step)
                .toList();
    }

    /** The routes that the reject lines of one input take. */
    public List<Route> routesOfRejects(int step, int input) {
        Operation.Rejects.Watched wanted = new Operation.Rejects.Watched(step, input);
        return routes.stream()
                .filter(route -> route.to() == rejectsLog()
                        || (!isSink(step)
                                && step(route.to()).operation() instanceof Operation.Rejects stream
                                && stream.watched().contains(wanted)))
                .toList();
    }

    public boolean carriesTableChanges(Route route) {
        return !isSink(route.to())
                && !carriesRejects(route)
                && plan.isChangingTable(
                        step(route.to()).inputs().get(route.input()).step());
    }

    public boolean carriesRejects(Route route) {
        return route.to() == rejectsLog() || step(route.to()).operation() instanceof Operation.Rejects;
    }

    private void addRoutesTo(int index) {
        Step step = step(index);
        if (step.operation() instanceof Operation.Rejects stream) {
            addRoute(
                    index,
                    0,
                    stream.watched().stream()
                            .map(Operation.Rejects.Watched::step)
                            .filter(watched ->
                                    !isSink(watched) && !(step(watched).operation() instanceof Operation.Rejects))
                            .flatMap(this::headsOf));
        } else if (!is(index, Spread.Kind.WITH_INPUT)) {
            for (int input = 0; input < step.inputs().size(); input++) {
                int from = step.inputs().get(input).step();
                if (!is(from, Spread.Kind.WITH_JOIN)) {
                    addRoute(index, input, headsOf(from));
                }
            }
        }
    }

    private void addRoute(int to, int input, Stream<Integer> senders) {
        routes.add(new Route(routes.size(), to, input, senders.collect(Collectors.toCollection(TreeSet::new))));
    }

    /** There is one, except that each join which looks in a table has its own reader of it. */
    private Stream<Integer> headsOf(int step) {
        if (is(step, Spread.Kind.WITH_INPUT)) {
            return headsOf(step(step).inputs().get(0).step());
        }
        if (is(step, Spread.Kind.WITH_JOIN)) {
            return IntStream.range(0, spreads.size())
                    .filter(reader -> step(reader).inputs().stream().anyMatch(input -> input.step() == step))
                    .boxed();
        }
        return Stream.of(step);
    }

    private boolean is(int step, Spread.Kind kind) {
        return spreads.get(step).kind() == kind;
    }
}
