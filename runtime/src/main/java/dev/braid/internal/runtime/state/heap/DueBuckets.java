package dev.braid.internal.runtime.state.heap;

import dev.braid.internal.core.time.Times;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * A radix heap: entries that are due after a floor, in a bucket for the highest bit in which they differ from it. Raising
 * the floor spreads the lowest bucket over those below it. That reads and writes arrays from end to end, where a binary
 * heap of a million entries waits for memory at each level.
 */
final class DueBuckets {
    /** Takes the entries that the floor has reached, in the order in which they were added. */
    interface Receiver {
        void accept(int entry, long due);
    }

    /** The entries of a bucket this small are due soon, and fit the cache together. */
    private static final int MOST_TO_PREFETCH = 512;

    private static final int LARGEST_KEPT = 1 << 16;

    private final Entries entries;
    private final Footprint footprint;
    private final Bucket[] buckets = new Bucket[Long.SIZE];
    private long occupied;
    private long floor = Times.START;
    private int untilPrefetch;

    @SuppressWarnings("UnusedVariable") // Loads whose results went nowhere would be optimized away.
    private int prefetched;

    DueBuckets(Entries entries, Footprint footprint) {
        this.entries = entries;
        this.footprint = new Footprint(footprint);
        Arrays.setAll(buckets, unused -> new Bucket());
    }

    boolean isEmpty() {
        return occupied == 0;
    }

    long firstDue() {
        return occupied == 0 ? Times.END : buckets[Long.numberOfTrailingZeros(occupied)].least;
    }

    boolean takes(long due) {
        return due > floor;
    }

    void add(int entry, long due) {
        int bit = Long.SIZE - 1 - Long.numberOfLeadingZeros(due ^ floor);
        occupied |= 1L << bit;
        buckets[bit].add(entry, due);
    }

    /** Takes out the entries that are due first. There must be some. */
    void moveFirstTo(Receiver receiver) {
        Bucket lowest = buckets[Long.numberOfTrailingZeros(occupied)];
        occupied &= occupied - 1;
        floor = lowest.least;
        if (untilPrefetch <= 0 && lowest.size <= MOST_TO_PREFETCH) {
            prefetch(lowest);
        }
        for (int at = 0; at < lowest.size; at++) {
            if (lowest.dues[at] == floor) {
                untilPrefetch--;
                receiver.accept(lowest.members[at], floor);
            } else {
                add(lowest.members[at], lowest.dues[at]);
            }
        }
        lowest.empty();
    }

    /** Empties it for good. */
    void moveAllTo(Receiver receiver) {
        while (!isEmpty()) {
            moveFirstTo(receiver);
        }
        footprint.set(0);
    }

    void forEach(IntConsumer action) {
        for (Bucket bucket : buckets) {
            Arrays.stream(bucket.members, 0, bucket.size).forEach(action);
        }
    }

    private void prefetch(Bucket bucket) {
        untilPrefetch = bucket.size;
        for (int at = 0; at < bucket.size; at++) {
            prefetched += entries.touch(bucket.members[at]);
        }
    }

    private final class Bucket {
        long[] dues = {};
        int[] members = {};
        int size;
        long least = Times.END;

        void add(int entry, long due) {
            if (size == members.length) {
                resize(Math.max(8, 2 * size));
            }
            dues[size] = due;
            members[size++] = entry;
            least = Math.min(least, due);
        }

        void empty() {
            size = 0;
            least = Times.END;
            if (members.length > LARGEST_KEPT) {
                resize(0);
            }
        }

        private void resize(int capacity) {
            footprint.add((long) (capacity - members.length) * (Integer.BYTES + Long.BYTES));
            dues = Arrays.copyOf(dues, capacity);
            members = Arrays.copyOf(members, capacity);
        }
    }
}
