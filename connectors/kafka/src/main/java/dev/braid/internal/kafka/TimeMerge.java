package dev.braid.internal.kafka;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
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
    private final TopicReader reader;
    private final List<Partition> partitions = new ArrayList<>();
    private final List<Partition> open = new ArrayList<>();
    private final PriorityQueue<Partition> heads = new PriorityQueue<>((one, other) -> one.precedes(other) ? -1 : 1);
    private Slice slice;
    private boolean sliceOpensLanes;
    private long[] lastReached = {};

    TimeMerge(boolean stopsAtEnd, TopicReader reader) {
        this.reader = reader;
        this.slice = reader.emptySlice();
        this.stopsAtEnd = stopsAtEnd;
    }

    /** Partitions are added in the order of their numbers. */
    void add(Partition partition) {
        partitions.add(partition);
        open.add(partition);
        slice.open(partition.number());
        sliceOpensLanes = true;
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
        if (!stopsAtEnd && (sliceOpensLanes || !Arrays.equals(lastReached, offsets(Partition::merged)))) {
            cut(List.of());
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
        List<Integer> ended = new ArrayList<>();
        for (Partition partition : open) {
            if (partition.hasRecord()) {
                heads.add(partition);
            } else if (stopsAtEnd) {
                ended.add(partition.number());
            }
        }
        if (!ended.isEmpty()) {
            open.removeIf(partition -> !partition.hasRecord());
            cut(ended);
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
        slice.add(record);
        if (slice.sizeInBytes() >= SLICE_BYTES) {
            cut(List.of());
        }
    }

    private void cut(List<Integer> endedLanes) {
        lastReached = offsets(Partition::merged);
        reader.add(slice, endedLanes, lastReached);
        slice = reader.emptySlice();
        sliceOpensLanes = false;
    }
}
