package dev.braid.internal.runtime.state.heap;

import static dev.braid.internal.runtime.state.heap.Entries.PREVIOUS_DUE;

import dev.braid.internal.core.time.Times;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * A heap of the entries that came out of due order. Due times sit in an array of their own, so that sifting touches an
 * entry only on a tie. A discarded entry stays until it reaches the top, or until such entries are half of all.
 */
final class Stragglers {
    // An entry here has no use for its list links, so one holds its state instead. An entry in the list
    // never has these values there: they are addresses in the page that the arena does not use.
    private static final int STATE = PREVIOUS_DUE;
    private static final int WAITING = 1;
    private static final int DISCARDED = 2;

    private final Entries entries;
    private final Footprint footprint;
    private final boolean tiesGoByTime;
    private long[] dues = {};
    private int[] heap = {};
    private int size;
    private int discarded;

    Stragglers(Entries entries, boolean tiesGoByTime, Footprint footprint) {
        this.footprint = footprint;
        this.entries = entries;
        this.tiesGoByTime = tiesGoByTime;
    }

    boolean isEmpty() {
        return size == 0;
    }

    long firstDue() {
        return size == 0 ? Times.END : dues[0];
    }

    int first() {
        return heap[0];
    }

    boolean contains(int entry) {
        return entries.get(entry, STATE) == WAITING;
    }

    void add(int entry, long due) {
        entries.set(entry, STATE, WAITING);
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
        for (int at = 0; at < size; at++) {
            if (contains(heap[at])) {
                action.accept(heap[at]);
            }
        }
    }

    int takeFirst() {
        int first = pop();
        dropDiscardedFromTop();
        return first;
    }

    void discard(int entry) {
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
