package dev.braid.internal.api.node;

import dev.braid.internal.api.step.Guard;
import dev.braid.internal.api.step.RowStep;
import dev.braid.internal.api.step.SinkEncoder;
import dev.braid.internal.api.step.Tail;
import dev.braid.internal.operators.api.CustomCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Finds the functions that a job with several threads may call on any of them: those from a join straight to one sink.
 * A join's row is all bytes, so it can go to another thread, and each gives the sink one row, so the counts are known
 * before the functions are called.
 */
public final class Tails {
    private static final RowStep.Change NO_CHANGE = row -> row;

    private final Map<Node, Tail> byNode = new HashMap<>();

    Tails(Blueprint topology, int threads, Function<Node, List<Node>> readersOf) {
        // A record that is set aside is counted, and may be read, on the job's thread.
        if (threads == 1 || topology.setsFailuresAside) {
            return;
        }
        for (Node node : topology.nodes) {
            if (node instanceof JoinNode) {
                Tail tail = new Tail(threads);
                wayToSink(node, readersOf).forEach(member -> byNode.put(member, tail));
            }
        }
    }

    public boolean isEmpty() {
        return byNode.isEmpty();
    }

    public boolean areCalledByThisThread() {
        return byNode.values().stream().anyMatch(Tail::isCalledByThisThread);
    }

    /** See {@link Tail#close}. */
    public void close() {
        byNode.values().forEach(Tail::close);
    }

    /** The change for the node's step to make: the node's own, or none if it is left to a tail. */
    RowStep.Change changeAt(Node node, Guard guard, Supplier<RowStep.Change> change) {
        Tail tail = byNode.get(node);
        if (tail == null) {
            return change.get();
        }
        tail.add(change, guard);
        return NO_CHANGE;
    }

    /** The change for a sink's last step to make: its encoder, or none if the sink is to have a tail finish its rows. */
    RowStep.Change encoderAt(SinkNode sink, Guard guard, Supplier<SinkEncoder> encoder, CustomCode code) {
        Tail tail = byNode.get(sink);
        if (tail == null) {
            return encoder.get();
        }
        tail.endWith(encoder, guard);
        code.finishers().put(guard.step(), tail);
        return NO_CHANGE;
    }

    /** Empty if the join's records go anywhere else. */
    private static List<Node> wayToSink(Node join, Function<Node, List<Node>> readersOf) {
        List<Node> way = new ArrayList<>(List.of(join));
        List<Node> readers = readersOf.apply(join);
        while (readers.size() == 1 && readers.get(0) instanceof TransformNode transform && transform.isMapping()) {
            way.add(transform);
            readers = readersOf.apply(transform);
        }
        if (readers.size() == 1 && readers.get(0) instanceof SinkNode sink && sink.encodes()) {
            way.add(sink);
            return way;
        }
        return List.of();
    }
}
