package dev.braid.internal.kafka;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far the job has come in each partition, and how far there is to go. Any thread may ask. An array is indexed by
 * partition, and is never changed once it is given or got.
 */
final class Progress {
    /** Stands in an array for a partition that is not read. */
    static final long UNREAD = -1;

    /** Past this, a broker that has not answered may have records that nobody here knows of. */
    private static final long MOST_NANOS_OUT_OF_TOUCH = 2 * Fetcher.CHECK_INTERVAL.toNanos();

    private final long[] firstEnds;
    private volatile long[] taken;
    private volatile long[] ends;
    private volatile boolean loading;
    private volatile long answeredAt = System.nanoTime();

    /** A source that goes on from a bookmark keeps the ends that it first had, so that a table is loaded only once. */
    Progress(List<Extent> extents, @Nullable Bookmark resumed) {
        long[] starts = new long[extents.get(extents.size() - 1).partition().partition() + 1];
        Arrays.fill(starts, UNREAD);
        long[] presentEnds = starts.clone();
        for (Extent extent : extents) {
            starts[extent.partition().partition()] = extent.start();
            presentEnds[extent.partition().partition()] = extent.end();
        }
        firstEnds = resumed == null ? presentEnds : resumed.firstEnds();
        taken = starts;
        ends = presentEnds;
        loading = fallsShortOf(firstEnds);
    }

    /** The offset of the first record in each partition that the job has not taken. */
    long[] taken() {
        return taken;
    }

    /** Where the partitions ended when the job first started. */
    long[] firstEnds() {
        return firstEnds;
    }

    void take(long[] offsets) {
        taken = offsets;
        loading = loading && fallsShortOf(firstEnds);
    }

    void setEnds(long[] offsets) {
        ends = offsets;
    }

    /** Notes that every partition's broker has just said where it ends. */
    void noteAnswer() {
        answeredAt = System.nanoTime();
    }

    boolean isInTouch() {
        return System.nanoTime() - answeredAt < MOST_NANOS_OUT_OF_TOUCH;
    }

    /** Whether some records that were there at the start have not been taken. */
    boolean isLoading() {
        return loading;
    }

    boolean isBehind() {
        return fallsShortOf(ends);
    }

    boolean isBehind(int partition) {
        long[] known = ends;
        long[] reached = taken;
        return partition >= known.length || partition >= reached.length || reached[partition] < known[partition];
    }

    private boolean fallsShortOf(long[] goals) {
        long[] reached = taken;
        for (int partition = 0; partition < goals.length; partition++) {
            if (partition >= reached.length || reached[partition] < goals[partition]) {
                return true;
            }
        }
        return false;
    }
}
