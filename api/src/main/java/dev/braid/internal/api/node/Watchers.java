package dev.braid.internal.api.node;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the steps that each stream of rejects watches. They may be planned after it, so it is completed last. */
final class Watchers {
    private final Map<Node, List<Operation.Rejects.Watched>> readersByStream = new HashMap<>();
    private final Map<Integer, Node> streamsByRejectsStep = new TreeMap<>();

    Watchers(List<Node> nodes) {
        for (Node node : nodes) {
            if (node instanceof RejectsNode) {
                readersByStream.put(node.inputs.get(0), new ArrayList<>());
            }
        }
    }

    /** Notes a step's input, and says whether anybody reads its rejects. */
    boolean watch(Node stream, Operation.Rejects.Watched reader) {
        List<Operation.Rejects.Watched> readers = readersByStream.get(stream);
        return readers != null && readers.add(reader);
    }

    /** Notes the step that reads a source, and sets aside its malformed records. */
    void watchSource(Node source, int step) {
        streamsThatAre(source).forEach(stream -> watch(stream, new Operation.Rejects.Watched(step, 0)));
    }

    boolean isWatched(Node stream) {
        return streamsThatAre(stream).findAny().isPresent();
    }

    void addRejectsStep(int step, Node stream) {
        streamsByRejectsStep.put(step, stream);
    }

    List<Step> complete(List<Step> steps) {
        List<Step> completed = new ArrayList<>(steps);
        streamsByRejectsStep.forEach((index, stream) -> {
            // A step that its own rejects reach could end only after them, and they only after it.
            BitSet reached = reachedFrom(index, completed);
            List<Operation.Rejects.Watched> watched = requireNonNull(readersByStream.get(stream)).stream()
                    .filter(reader -> !reached.get(reader.step()))
                    .toList();
            Step step = steps.get(index);
            completed.set(index, new Step(step.name(), new Operation.Rejects(watched), List.of(), step.width()));
        });
        return completed;
    }

    /** Of the watched streams, the node's own, and those of several topics that it is one of. */
    private Stream<Node> streamsThatAre(Node node) {
        return readersByStream.keySet().stream()
                .filter(stream -> stream.equals(node)
                        || (stream instanceof MergeNode merge && merge.isOneSource && merge.inputs.contains(node)));
    }

    private static BitSet reachedFrom(int first, List<Step> steps) {
        BitSet reached = new BitSet();
        reached.set(first);
        for (int before = 0; before != reached.cardinality(); ) {
            before = reached.cardinality();
            for (int index = 0; index < steps.size(); index++) {
                Step step = steps.get(index);
                if (step.inputs().stream().anyMatch(input -> reached.get(input.step()))
                        || (step.operation() instanceof Operation.Rejects rejects
                                && rejects.watched().stream().anyMatch(watched -> reached.get(watched.step())))) {
                    reached.set(index);
                }
            }
        }
        return reached;
    }
}
