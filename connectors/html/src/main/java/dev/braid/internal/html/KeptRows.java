package dev.braid.internal.html;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * Chooses the rows that fit on the page, as they come. Each group keeps its first rows, and the one that takes the most
 * room gives way. So a rare status is kept whole however late it shows, and the choice depends only on the rows' order.
 */
final class KeptRows {
    /** What a row costs in memory beyond its text, here and in the browser. */
    private static final int ROW_OVERHEAD_BYTES = 48;

    /** Rows that need no attention give way until they have this fraction of the room of a group that does. */
    private static final int CALM_WEIGHT = 20;

    /** A row as the page holds it, and its place among all of its table's, counted from 1. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
    record Kept(long number, byte[] json, int cutCells) {
        private long cost() {
            return (long) json.length + ROW_OVERHEAD_BYTES;
        }
    }

    /** The rows of one status in one table. */
    final class Group {
        private final int weight;
        private final Deque<Kept> rows = new ArrayDeque<>();
        private long bytes;
        private long total;

        private Group(Status status) {
            weight = status.needsAttention() ? 1 : CALM_WEIGHT;
        }

        /** Once it has lost a row it takes no more, or what it shows would have gaps. */
        boolean isWhole() {
            return rows.size() == total;
        }

        void leaveOut() {
            total++;
        }

        void add(Kept row) {
            total++;
            rows.add(row);
            charge(row.cost());
            while (usedBytes > roomBytes) {
                Group heaviest = groups.stream()
                        .max(Comparator.comparingLong(group -> group.bytes * group.weight))
                        .orElseThrow();
                heaviest.charge(-heaviest.rows.removeLast().cost());
            }
        }

        long total() {
            return total;
        }

        List<Kept> kept() {
            return List.copyOf(rows);
        }

        private void charge(long cost) {
            bytes += cost;
            usedBytes += cost;
        }
    }

    private final long roomBytes;
    private final List<Group> groups = new ArrayList<>();
    private long usedBytes;

    KeptRows(long roomBytes) {
        this.roomBytes = roomBytes;
    }

    Group newGroup(Status status) {
        Group group = new Group(status);
        groups.add(group);
        return group;
    }
}
