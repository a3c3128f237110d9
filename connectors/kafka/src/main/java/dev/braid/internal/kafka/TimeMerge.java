package dev.braid.internal.kafka;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Merges partitions by their records' timestamps, so that none runs ahead in a backlog. It waits for a partition that
 * is known to have more, and not for one that is quiet. If the partitions stop at their ends, its slices depend on the
 * records alone, never on how they were fetched.
 */
final class TimeMerge {
    private static final int SLICE_BYTES = 120 << 10;

    private final boolean stopsAtEnd;
    private final Supplier<Slice> emptySlices;
    private final Consumer<Slice> slices;
    private final List<Partition> partitions = new ArrayList<>();
    private final List<Partition> open = new ArrayList<>();
    private final PriorityQueue<Partition> heads = new PriorityQueue<>((one, other) -> one.precedes(other) ? -1 : 1);
    private Slice slice;
    private long[] lastReached = {};

    TimeMerge(boolean stopsAtEnd, Supplier<Slice> emptySlices, Consumer<Slice> slices) {
        this.emptySlices = emptySlices;
        this.slice = emptySlices.get();
        this.stopsAtEnd = stopsAtEnd;
        this.slices = slices;
    }

    /** Partitions are added in the order of their numbers. */
    void add(Partition partition) {
        partitions.add(partition);
        open.add(partition);
        slice.opened.add(partition.number());
    }

    List<Partition> partitions() {
        return partitions;
    }

    boolean isDone() {
        return open.isEmpty();
    }

    /** Gives out what it can. It is patient unless a broker is out of reach. */
    void advance(boolean patient) {
        boolean waits = patient || stopsAtEnd;
        while (!isDone() && !(waits && awaitsFetch()) && mergeWhatIsInHand(waits)) {
            // A partition has run out, so all are looked at again.
        }
        if (!stopsAtEnd && (!slice.opened.isEmpty() || !Arrays.equals(lastReached, offsets(Partition::merged)))) {
            cut();
        }
    }

    /** One offset for each partition, as {@link Progress} holds them. */
    long[] offsets(ToLongFunction<Partition> offset) {
        long[] offsets = new long[partitions.get(partitions.size() - 1).number() + 1];
        Arrays.fill(offsets, Progress.UNREAD);
        for (Partition partition : partitions) {
            offsets[partition.number()] = offset.applyAsLong(partition);
        }
        return offsets;
    }

    private boolean awaitsFetch() {
        for (Partition partition : open) {
            if (!partition.hasRecord() && partition.isBehind()) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether it stopped because a partition ran out that has to be looked at. */
    private boolean mergeWhatIsInHand(boolean waits) {
        heads.clear();
        for (Partition partition : open) {
            if (partition.hasRecord()) {
                heads.add(partition);
            } else if (stopsAtEnd) {
                slice.ended.add(partition.number());
            }
        }
        if (!slice.ended.isEmpty()) {
            open.removeIf(partition -> !partition.hasRecord());
            cut();
        }
        for (Partition first = heads.poll(); first != null; first = heads.poll()) {
            Partition second = heads.peek();
            do {
                append(first.take());
            } while (first.hasRecord() && (second == null || first.precedes(second)));
            if (first.hasRecord()) {
                heads.add(first);
            } else if (stopsAtEnd || (waits && first.isBehind())) {
                return true;
            }
        }
        return false;
    }

    private void append(ConsumerRecord<byte[], byte[]> record) {
        slice.records.add(record);
        if (slice.records.sizeInBytes() >= SLICE_BYTES) {
            cut();
        }
    }

    private void cut() {
        lastReached = offsets(Partition::merged);
        slice.reached = lastReached;
        slices.accept(slice);
        slice = emptySlices.get();
    }
}
