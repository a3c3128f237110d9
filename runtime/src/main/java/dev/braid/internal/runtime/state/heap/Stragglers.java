package dev.braid.internal.runtime.state.heap;

import static dev.braid.internal.runtime.state.heap.Entries.PREVIOUS_DUE;

import dev.braid.internal.core.time.Times;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The entries that came out of due order: a binary heap of the next few, and {@link DueBuckets} for the rest. Due times sit
 * in an array of their own, so that sifting touches an entry only on a tie. A discarded entry stays until it reaches the
 * top, or until such entries are half of all.
 */
final class Stragglers {
    // An entry here has no use for its list links, so one holds its state instead. An entry in the list
    // never has these values there: they are addresses in the page that the arena does not use.
    private static final int STATE = PREVIOUS_DUE;
    private static final int WAITING = 1;
    private static final int DISCARDED = 2;

    private static final int MOST_WITHOUT_BUCKETS = 32;

    private final Entries entries;
    private final Footprint footprint;
    private final boolean tiesGoByTime;
    private long[] dues = {};
    private int[] heap = {};
    private int size;
    private int discarded;
    private @Nullable DueBuckets later;

    /** Buckets cannot give up an entry early. */
    private boolean hasDiscarded;

    Stragglers(Entries entries, boolean tiesGoByTime, Footprint footprint) {
        this.footprint = footprint;
        this.entries = entries;
        this.tiesGoByTime = tiesGoByTime;
    }

    boolean isEmpty() {
        return size == 0 && (later == null || later.isEmpty());
    }

    long firstDue() {
        return later == null ? firstInHeap() : Math.min(firstInHeap(), later.firstDue());
    }

    int first() {
        if (later != null && !later.isEmpty() && later.firstDue() <= firstInHeap()) {
            later.moveFirstTo(this::push);
        }
        return heap[0];
    }

    boolean contains(int entry) {
        return entries.get(entry, STATE) == WAITING;
    }

    void add(int entry, long due) {
        entries.set(entry, STATE, WAITING);
        if (later == null && size >= MOST_WITHOUT_BUCKETS && !hasDiscarded) {
            later = new DueBuckets(entries, footprint);
        }
        if (later != null && later.takes(due)) {
            later.add(entry, due);
        } else {
            push(entry, due);
        }
    }

    private long firstInHeap() {
        return size == 0 ? Times.END : dues[0];
    }

    private void push(int entry, long due) {
        if (size == heap.length) {
            heap = Arrays.copyOf(heap, Math.max(16, 2 * size));
            dues = Arrays.copyOf(dues, heap.length);
            footprint.add((long) (heap.length - size) * (Integer.BYTES + Long.BYTES));
        }
        int at = size++;
        while (at > 0 && isBefore(due, entry, (at - 1) / 2)) {
            at = move((at - 1) / 2, at);
        }
        dues[at] = due;
        heap[at] = entry;
    }

    void forEach(IntConsumer action) {
        if (later != null) {
            later.forEach(action);
        }
        for (int at = 0; at < size; at++) {
            if (contains(heap[at])) {
                action.accept(heap[at]);
            }
        }
    }

    int takeFirst() {
        int first = first();
        pop();
        dropDiscardedFromTop();
        return first;
    }

    void discard(int entry) {
        hasDiscarded = true;
        if (later != null) {
            later.moveAllTo(this::push);
            later = null;
        }
        entries.set(entry, STATE, DISCARDED);
        discarded++;
        if (discarded > size / 2) {
            rebuild();
        }
        dropDiscardedFromTop();
    }

    private void dropDiscardedFromTop() {
        while (discarded > 0 && entries.get(heap[0], STATE) == DISCARDED) {
            entries.free(pop());
            discarded--;
        }
    }

    private void rebuild() {
        int kept = 0;
        for (int at = 0; at < size; at++) {
            if (contains(heap[at])) {
                move(at, kept++);
            } else {
                entries.free(heap[at]);
            }
        }
        size = kept;
        discarded = 0;
        for (int at = size / 2 - 1; at >= 0; at--) {
            siftDown(at, dues[at], heap[at]);
        }
    }

    private int pop() {
        int first = heap[0];
        size--;
        siftDown(0, dues[size], heap[size]);
        return first;
    }

    private void siftDown(int from, long due, int entry) {
        int at = from;
        for (int child = 2 * at + 1; child < size; child = 2 * at + 1) {
            if (child + 1 < size && isBefore(dues[child + 1], heap[child + 1], child)) {
                child++;
            }
            if (isBefore(due, entry, child)) {
                break;
            }
            at = move(child, at);
        }
        dues[at] = due;
        heap[at] = entry;
    }

    /** Returns the place that was left free. */
    private int move(int from, int to) {
        dues[to] = dues[from];
        heap[to] = heap[from];
        return from;
    }

    private boolean isBefore(long due, int entry, int place) {
        return due != dues[place] ? due < dues[place] : entries.winsTie(entry, heap[place], tiesGoByTime);
    }
}
