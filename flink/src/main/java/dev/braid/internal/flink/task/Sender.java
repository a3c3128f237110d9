package dev.braid.internal.flink.task;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.flink.plan.Route;
import dev.braid.internal.flink.plan.Spread;
import dev.braid.internal.flink.wire.Envelope;
import dev.braid.internal.runtime.flow.CountingContext;
import dev.braid.internal.runtime.flow.OperatorNode;
import dev.braid.internal.runtime.flow.Outlet;
import dev.braid.internal.runtime.flow.Receiver;
import dev.braid.internal.runtime.state.MemoryBudget;
import dev.braid.row.Row;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts a step's rows on one route, each with the key that the next step wants it partitioned by. */
final class Sender implements Receiver {
    /** Keys for rows that may go anywhere. To share one with real rows does no harm. */
    private static final List<Key> ANYWHERE = IntStream.range(0, 1024)
            .mapToObj(number -> Key.of(List.of((long) number)))
            .toList();

    private final int route;
    private final Consumer<Envelope> exits;

    /** A copy of the next step, which is only asked for keys. Null if all rows have one. */
    private final @Nullable OperatorNode next;

    /** The key of every row if the next step is not keyed. A merge keeps each input's order only if it takes one way. */
    private final Key fixedKey;

    Sender(Task task, Route route, Consumer<Envelope> exits) {
        this.route = route.number();
        this.exits = exits;
        Spread.Kind spread = task.stages.isSink(route.to())
                ? Spread.Kind.SINK
                : task.stages.spreadOf(route.to()).kind();
        boolean isMerge = spread == Spread.Kind.ANYWHERE;
        boolean hasKeys = spread != Spread.Kind.SINK
                && !isMerge
                && !task.stages.spreadOf(route.to()).isOnOneTask();
        this.fixedKey = isMerge ? ANYWHERE.get(ThreadLocalRandom.current().nextInt(ANYWHERE.size())) : Key.EMPTY;
        CountingContext.Wiring unwired = new CountingContext.Wiring(
                task.stages.step(route.to()), List.of(), new Outlet(), task.positions, warning -> {}, task.code);
        this.next = hasKeys ? new OperatorNode(task.plan, unwired, MemoryBudget.unlimited()) : null;
    }

    @Override
    public void accept(int input, Row row) {
        exits.accept(Envelope.of(route, false, keyOf(input, row), row));
    }

    @Override
    public void retract(int input, Row row) {
        exits.accept(Envelope.of(route, true, keyOf(input, row), row));
    }

    /** Time goes as the stage's watermark, which is the same on all of its routes. */
    @Override
    public void advance(int input, long time) {}

    private Key keyOf(int input, Row row) {
        if (next == null) {
            return fixedKey;
        }
        Key key = next.partition(input, row);
        if (key != null) {
            return key;
        }
        // By its bytes, so that a retraction follows its row.
        int hash = new Key(row.bytes(), row.offset(), row.offset() + row.sizeInBytes()).hashCode();
        return ANYWHERE.get(Math.floorMod(hash, ANYWHERE.size()));
    }
}
