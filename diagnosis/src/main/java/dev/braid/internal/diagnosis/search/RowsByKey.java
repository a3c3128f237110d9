package dev.braid.internal.diagnosis.search;

import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.diagnosis.recording.KeptRows;

/** One input's rows by key and then by time, with the late ones apart. */
final class RowsByKey {
    /** Goes through one key's rows: those in a range of times first, and always the nearer first. */
    final class Walk {
        private final int start;
        private final int end;
        private final long from;
        private final long to;
        private final long centre;
        private int before;
        private int after;
        private int current;

        private Walk(int start, int end, long time, long from, long to) {
            this.start = start;
            this.end = end;
            this.from = from;
            this.to = to;
            this.centre = Math.max(from, Math.min(to, time));
            this.after = firstNotBefore(centre, start, end);
            this.before = after - 1;
        }

        boolean next() {
            if (before < start && after >= end) {
                return false;
            }
            boolean goesBack =
                    after >= end || (before >= start && isNoFurther(times[order[before]], times[order[after]]));
            current = order[goesBack ? before-- : after++];
            return true;
        }

        int number() {
            return current;
        }

        boolean isInRange() {
            return outside(times[current]) == 0;
        }

        private boolean isNoFurther(long earlier, long later) {
            int byRange = Long.compare(outside(earlier), outside(later));
            return byRange != 0 ? byRange < 0 : Times.minus(centre, earlier) <= Times.minus(later, centre);
        }

        private long outside(long time) {
            return Math.max(0, Math.max(Times.minus(from, time), Times.minus(time, to)));
        }
    }

    private final long[] times;
    private final int[] starts;
    private final int[] order;

    /** The two arrays have an element for each row. */
    RowsByKey(KeptRows rows, int[] keys, int keyCount, long[] times) {
        this.times = times;
        this.starts = new int[keyCount * 2 + 2];
        this.order = new int[keys.length];
        // Each count stands two places on, so that filling the groups leaves their starts in the right ones.
        for (int number = 0; number < keys.length; number++) {
            if (keys[number] != KeyNumbers.NONE) {
                starts[group(keys[number], rows.endedAs(number, Outcome.LATE)) + 2]++;
            }
        }
        for (int group = 1; group < starts.length; group++) {
            starts[group] += starts[group - 1];
        }
        for (int number = 0; number < keys.length; number++) {
            if (keys[number] != KeyNumbers.NONE) {
                order[starts[group(keys[number], rows.endedAs(number, Outcome.LATE)) + 1]++] = number;
            }
        }
        int[] spare = new int[keys.length];
        for (int group = 0; group < keyCount * 2; group++) {
            sort(starts[group], starts[group + 1], spare);
        }
    }

    Walk walk(int key, boolean late, long time, long from, long to) {
        int group = group(key, late);
        return new Walk(starts[group], starts[group + 1], time, from, to);
    }

    private static int group(int key, boolean late) {
        return key * 2 + (late ? 1 : 0);
    }

    private int firstNotBefore(long time, int start, int end) {
        int low = start;
        int high = end;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (times[order[middle]] < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** A merge sort, since the JDK cannot sort ints by a key without boxing them. Rows that came in order cost little. */
    private void sort(int start, int end, int[] spare) {
        if (end - start < 2) {
            return;
        }
        int middle = (start + end) >>> 1;
        sort(start, middle, spare);
        sort(middle, end, spare);
        if (times[order[middle - 1]] <= times[order[middle]]) {
            return;
        }
        System.arraycopy(order, start, spare, start, middle - start);
        int first = start;
        int second = middle;
        for (int at = start; first < middle; at++) {
            order[at] = second < end && times[order[second]] < times[spare[first]] ? order[second++] : spare[first++];
        }
    }
}
