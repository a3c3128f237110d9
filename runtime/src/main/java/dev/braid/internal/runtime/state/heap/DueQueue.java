package dev.braid.internal.runtime.state.heap;

import static dev.braid.internal.runtime.state.heap.Arena.NONE;
import static dev.braid.internal.runtime.state.heap.Entries.NEXT_DUE;
import static dev.braid.internal.runtime.state.heap.Entries.PREVIOUS_DUE;

import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Shelf;
import java.util.function.IntConsumer;

/**
 * One shelf's entries in the order in which they fall due. Nearly all come in that order, and join the end of a list in
 * constant time; the stragglers go to a heap.
 */
final class DueQueue {
    private final Entries entries;
    private final boolean tiesGoByTime;
    private final Stragglers stragglers;
    private int head = NONE;
    private int tail = NONE;
    private long headDue = Times.END;
    private long tailDue = Times.START;

    DueQueue(Entries entries, Shelf.Order order, Footprint footprint) {
        this.entries = entries;
        this.tiesGoByTime = order == Shelf.Order.TIME;
        this.stragglers = new Stragglers(entries, tiesGoByTime, footprint);
    }

    /** The earliest due time; {@link Times#END} if there is none. */
    long firstDue() {
        return Math.min(headDue, stragglers.firstDue());
    }

    /** Gives the key hashes of the entries that are next in the list, and returns how many. */
    int hashesAhead(int[] hashes) {
        int count = 0;
        for (int entry = head; entry != NONE && count < hashes.length; entry = entries.get(entry, NEXT_DUE)) {
            hashes[count++] = entries.get(entry, Entries.HASH);
        }
        return count;
    }

    void add(int entry, long due, long turn) {
        entries.setDue(entry, due, turn);
        if (!followsTail(entry, due)) {
            stragglers.add(entry, due);
            return;
        }
        entries.set(entry, NEXT_DUE, NONE);
        entries.set(entry, PREVIOUS_DUE, tail);
        if (tail == NONE) {
            head = entry;
            headDue = due;
        } else {
            entries.set(tail, NEXT_DUE, entry);
        }
        tail = entry;
        tailDue = due;
    }

    /** The entry that is due first. There must be one. */
    int first() {
        return stragglerIsFirst() ? stragglers.first() : head;
    }

    /** Takes out the entry that is due first, and leaves it to the caller to free. */
    int takeFirst() {
        if (stragglerIsFirst()) {
            return stragglers.takeFirst();
        }
        int first = head;
        unlink(first);
        return first;
    }

    /** Takes out any entry, and frees it. */
    void discard(int entry) {
        if (stragglers.contains(entry)) {
            stragglers.discard(entry);
        } else {
            unlink(entry);
            entries.free(entry);
        }
    }

    /** In no particular order. */
    void forEach(IntConsumer action) {
        for (int entry = head; entry != NONE; entry = entries.get(entry, NEXT_DUE)) {
            action.accept(entry);
        }
        stragglers.forEach(action);
    }

    private boolean followsTail(int entry, long due) {
        return tail == NONE || due > tailDue || (due == tailDue && entries.winsTie(tail, entry, tiesGoByTime));
    }

    private boolean stragglerIsFirst() {
        if (stragglers.isEmpty() || head == NONE) {
            return !stragglers.isEmpty();
        }
        long due = stragglers.firstDue();
        return due < headDue || (due == headDue && entries.winsTie(stragglers.first(), head, tiesGoByTime));
    }

    private void unlink(int entry) {
        int next = entries.get(entry, NEXT_DUE);
        int previous = entries.get(entry, PREVIOUS_DUE);
        if (previous == NONE) {
            head = next;
            headDue = next == NONE ? Times.END : entries.due(next);
        } else {
            entries.set(previous, NEXT_DUE, next);
        }
        if (next != NONE) {
            entries.set(next, PREVIOUS_DUE, previous);
            return;
        }
        tail = previous;
        if (previous != NONE) {
            tailDue = entries.due(previous);
        }
    }
}
