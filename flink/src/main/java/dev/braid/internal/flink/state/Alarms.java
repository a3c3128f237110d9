package dev.braid.internal.flink.state;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Partitions by time, in a binary heap. The times lie side by side, so that sifting touches no partition. */
final class Alarms {
    private long[] times = new long[64];
    private @Nullable Partition[] partitions = new Partition[64];
    private int size;

    int size() {
        return size;
    }

    /** Brings the partition's alarm forward to this time. An entry for a later one stays, and is passed over. */
    void set(Partition partition, long time) {
        if (partition.hasAlarm && partition.alarm <= time) {
            return;
        }
        partition.hasAlarm = true;
        partition.alarm = time;
        if (size == times.length) {
            times = Arrays.copyOf(times, 2 * size);
            partitions = Arrays.copyOf(partitions, 2 * size);
        }
        int place = size++;
        while (place > 0 && times[parentOf(place)] > time) {
            place = move(parentOf(place), place);
        }
        times[place] = time;
        partitions[place] = partition;
    }

    /** Takes away the first alarm, if it is at or before the time. */
    @Nullable
    Partition ring(long time) {
        while (size > 0 && times[0] <= time) {
            Partition first = requireNonNull(partitions[0]);
            boolean isCurrent = first.hasAlarm && first.alarm == times[0];
            removeFirst();
            if (isCurrent) {
                first.hasAlarm = false;
                return first;
            }
        }
        return null;
    }

    void clear() {
        Arrays.fill(partitions, 0, size, null);
        size = 0;
    }

    private void removeFirst() {
        int last = --size;
        int place = 0;
        for (int child = 1; child < size; child = 2 * place + 1) {
            if (child + 1 < size && times[child + 1] < times[child]) {
                child++;
            }
            if (times[child] >= times[last]) {
                break;
            }
            place = move(child, place);
        }
        move(last, place);
        partitions[last] = null;
    }

    /** Returns the place that is now free. */
    private int move(int from, int to) {
        times[to] = times[from];
        partitions[to] = partitions[from];
        return from;
    }

    private static int parentOf(int place) {
        return (place - 1) / 2;
    }
}
