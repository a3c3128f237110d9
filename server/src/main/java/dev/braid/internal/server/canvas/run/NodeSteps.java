package dev.braid.internal.server.canvas.run;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.model.NodeType;
import dev.braid.internal.canvas.nodes.RowNodes;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.tally.Outcome;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** Which steps of a run's plan are each node's. */
final class NodeSteps {
    /** The port under which a source has its own counts. */
    static final String SOURCE = "source";

    /** One input of a step, and those of its outcomes that count at a node's port. */
    record Post(int step, int input, Set<Outcome> outcomes) {}

    private static final Set<Outcome> ALL = EnumSet.allOf(Outcome.class);
    private static final Set<Outcome> FAILED = EnumSet.of(Outcome.FAILED);
    private static final Set<Outcome> NOT_PASSED = EnumSet.complementOf(EnumSet.of(Outcome.PASSED));

    private final Plan plan;
    private final Map<String, Integer> sinks = new HashMap<>();

    NodeSteps(Plan plan) {
        this.plan = plan;
        for (int index = 0; index < plan.steps().size(); index++) {
            if (plan.steps().get(index).operation() instanceof Operation.Write write) {
                sinks.put(write.sink().name(), index);
            }
        }
    }

    /** The step of a join or a merge that pairs its records. */
    OptionalInt combining(Draft draft) {
        boolean combines = draft.node.type() == NodeType.JOIN || draft.node.type() == NodeType.MERGE;
        return own(draft).stream()
                .filter(index -> combines && plan.steps().get(index).inputs().size() == draft.inputs.size())
                .findFirst();
    }

    /** By port, where the node's records are counted. */
    Map<String, List<Post>> posts(Draft draft) {
        Map<String, List<Post>> posts = new LinkedHashMap<>();
        OptionalInt combining = combining(draft);
        if (combining.isPresent()) {
            draft.inputs.keySet().forEach(port -> posts.put(port, ofSide(draft, combining.getAsInt(), posts.size())));
        } else {
            posts.put(draft.node.type() == NodeType.SOURCE ? SOURCE : Draft.IN, ofAllSteps(draft));
        }
        return posts;
    }

    /** For each input port, the step whose time is that input's. */
    Map<String, Integer> feeders(Draft draft) {
        Map<String, Integer> feeders = new LinkedHashMap<>();
        own(draft).stream()
                .mapToObj(plan.steps()::get)
                .filter(step -> step.operation().isTimeBound() && step.inputs().size() == draft.inputs.size())
                .findFirst()
                .ifPresent(step -> draft.inputs
                        .keySet()
                        .forEach(port -> feeders.put(
                                port, step.inputs().get(feeders.size()).step())));
        return feeders;
    }

    /** What a join's watermark set aside at the source counts as late at the join. */
    private List<Post> ofSide(Draft draft, int step, int input) {
        List<Post> posts = new ArrayList<>(List.of(new Post(step, input, ALL)));
        plan.upstreamOf(List.of(plan.steps().get(step).inputs().get(input))).stream()
                .filter(index -> plan.steps().get(index).operation() instanceof Scan)
                .forEach(index -> posts.add(new Post(index, 0, EnumSet.of(Outcome.LATE))));
        if (input == 0) {
            own(draft).stream().filter(index -> index != step).forEach(index -> posts.add(new Post(index, 0, FAILED)));
        }
        return posts;
    }

    private List<Post> ofAllSteps(Draft draft) {
        boolean splits = draft.node.type() == NodeType.SPLIT;
        // Each branch of a split leaves out the records of the others, and so none is lost.
        Set<Outcome> outcomes = splits ? FAILED : NOT_PASSED;
        BitSet steps = own(draft);
        if (splits) {
            // A record may fail in several branches, but fails once on its way to the last port.
            steps.and(neededBy(draft, Set.of(RowNodes.OTHER)));
        }
        List<Post> posts = new ArrayList<>();
        steps.stream().forEach(index -> {
            for (int input = 0;
                    input < Math.max(1, plan.steps().get(index).inputs().size());
                    input++) {
                posts.add(new Post(index, input, outcomes));
            }
        });
        return posts;
    }

    /** The steps that its ports need, and those of the nodes that feed it do not; and an output's own sink. */
    private BitSet own(Draft draft) {
        BitSet steps = neededBy(draft);
        draft.inputs.values().forEach(inlet -> steps.andNot(neededBy(inlet.from())));
        if (draft.node.type() == NodeType.OUTPUT && sinks.containsKey(draft.name)) {
            steps.set(sinks.get(draft.name));
        }
        return steps;
    }

    private BitSet neededBy(Draft draft) {
        return neededBy(draft, Taps.portsOf(draft).keySet());
    }

    private BitSet neededBy(Draft draft, Set<String> ports) {
        return plan.upstreamOf(ports.stream()
                .map(port -> requireNonNull(sinks.get(Taps.sinkName(draft, port))))
                .flatMap(sink -> plan.steps().get(sink).inputs().stream())
                .toList());
    }
}
