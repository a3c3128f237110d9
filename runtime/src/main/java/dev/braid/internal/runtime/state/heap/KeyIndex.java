package dev.braid.internal.runtime.state.heap;

import static dev.braid.internal.runtime.state.heap.Arena.NONE;
import static dev.braid.internal.runtime.state.heap.Entries.HASH;
import static dev.braid.internal.runtime.state.heap.Entries.NEXT_OF_KEY;
import static dev.braid.internal.runtime.state.heap.Entries.PREVIOUS_OF_KEY;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.operators.api.Shelf;
import java.util.function.IntConsumer;

/**
 * An open-addressed table from keys to their chains of entries. Besides a chain's two ends, a slot keeps a finger where
 * the last search or insertion stopped. The next is nearly always close by, so a key with a million rows costs a step
 * or two and not a scan.
 */
final class KeyIndex {
    private static final int SLOT_HASH = 0;
    private static final int FIRST = 1;
    private static final int LAST = 2;
    private static final int FINGER = 3;
    private static final int SLOT_INTS = 4;

    /** About the size of a processor core's own cache. */
    private static final int CACHED_INTS = (256 << 10) / Integer.BYTES;

    private static final int MANY_KEYS = 32_768;

    private final Entries entries;
    private final Footprint footprint;
    private final boolean byTime;
    private int[] slots = new int[16 * SLOT_INTS];
    private final int[] candidates = new int[HeapShelf.PREFETCH_KEYS];
    private int keys;

    KeyIndex(Entries entries, Shelf.Order order, Footprint footprint) {
        this.footprint = footprint;
        this.entries = entries;
        this.byTime = order == Shelf.Order.TIME;
    }

    /** Whether a look-up is likely to wait for main memory. */
    boolean isLarge() {
        return keys >= MANY_KEYS;
    }

    /**
     * Brings into the cache what looking up these hashes will read. A processor overlaps loads that do not depend on
     * each other, so two short loops wait about as long as a few look-ups would. The result is only there to be used.
     */
    int prefetch(int[] hashes, int count) {
        int sum = 0;
        for (int index = 0; index < count; index++) {
            sum += slots[home(hashes[index])];
        }
        for (int index = 0; index < count; index++) {
            int slot = home(hashes[index]);
            while (slots[slot + FIRST] != NONE && slots[slot + SLOT_HASH] != hashes[index]) {
                slot = following(slot);
            }
            candidates[index] = slots[slot + LAST];
        }
        for (int index = 0; index < count; index++) {
            sum += candidates[index] == NONE ? 0 : entries.touch(candidates[index]);
        }
        return sum;
    }

    void add(Key key, int entry) {
        int slot = find(key);
        if (slots[slot + FIRST] != NONE) {
            insertAfter(slot, byTime ? predecessor(slot, entry) : slots[slot + LAST], entry);
            return;
        }
        entries.set(entry, NEXT_OF_KEY, NONE);
        entries.set(entry, PREVIOUS_OF_KEY, NONE);
        slots[slot + SLOT_HASH] = key.hashCode();
        slots[slot + FIRST] = entry;
        slots[slot + LAST] = entry;
        slots[slot + FINGER] = entry;
        // A table that fits the cache is kept emptier, since there a collision costs more than the space does.
        if (++keys > slots.length / SLOT_INTS / (slots.length >= CACHED_INTS ? 2 : 8)) {
            grow();
        }
    }

    void remove(int entry) {
        int next = entries.get(entry, NEXT_OF_KEY);
        int previous = entries.get(entry, PREVIOUS_OF_KEY);
        if (next != NONE) {
            entries.set(next, PREVIOUS_OF_KEY, previous);
        }
        if (previous != NONE) {
            entries.set(previous, NEXT_OF_KEY, next);
        }
        int slot = slotPointingAt(entry);
        if (slots[slot + FIRST] == NONE) {
            return;
        }
        if (next == NONE && previous == NONE) {
            vacate(slot);
            return;
        }
        if (previous == NONE) {
            slots[slot + FIRST] = next;
        }
        if (next == NONE) {
            slots[slot + LAST] = previous;
        }
        if (slots[slot + FINGER] == entry) {
            slots[slot + FINGER] = next != NONE ? next : previous;
        }
    }

    /** Key by key, and each key's entries in order. */
    void forEach(IntConsumer action) {
        for (int slot = 0; slot < slots.length; slot += SLOT_INTS) {
            for (int entry = slots[slot + FIRST]; entry != NONE; entry = entries.get(entry, NEXT_OF_KEY)) {
                action.accept(entry);
            }
        }
    }

    /** The key's first entry whose time is {@code from} or later. */
    int firstFrom(Key key, long from) {
        int slot = find(key);
        int first = slots[slot + FIRST];
        if (first == NONE || !byTime || entries.time(first) >= from) {
            return first;
        }
        return entries.get(lastUpTo(slot, from - 1), NEXT_OF_KEY);
    }

    /** The key's last entry whose time is {@code to} or earlier. */
    int lastUpTo(Key key, long to) {
        int slot = find(key);
        return slots[slot + FIRST] == NONE || !byTime ? slots[slot + LAST] : lastUpTo(slot, to);
    }

    private int lastUpTo(int slot, long to) {
        if (entries.time(slots[slot + LAST]) <= to) {
            return slots[slot + LAST];
        }
        int entry = slots[slot + FINGER];
        while (entries.time(entry) <= to) {
            entry = entries.get(entry, NEXT_OF_KEY);
        }
        do {
            slots[slot + FINGER] = entry;
            entry = entries.get(entry, PREVIOUS_OF_KEY);
        } while (entry != NONE && entries.time(entry) > to);
        return entry;
    }

    /** The entry that a new one should follow. */
    private int predecessor(int slot, int added) {
        if (entries.compareInTime(slots[slot + LAST], added) <= 0) {
            return slots[slot + LAST];
        }
        int entry = slots[slot + FINGER];
        while (entries.compareInTime(entry, added) <= 0) {
            entry = entries.get(entry, NEXT_OF_KEY);
        }
        do {
            entry = entries.get(entry, PREVIOUS_OF_KEY);
        } while (entry != NONE && entries.compareInTime(entry, added) > 0);
        slots[slot + FINGER] = added;
        return entry;
    }

    private void insertAfter(int slot, int previous, int entry) {
        int next = previous == NONE ? slots[slot + FIRST] : entries.get(previous, NEXT_OF_KEY);
        entries.set(entry, PREVIOUS_OF_KEY, previous);
        entries.set(entry, NEXT_OF_KEY, next);
        if (previous == NONE) {
            slots[slot + FIRST] = entry;
        } else {
            entries.set(previous, NEXT_OF_KEY, entry);
        }
        if (next == NONE) {
            slots[slot + LAST] = entry;
        } else {
            entries.set(next, PREVIOUS_OF_KEY, entry);
        }
    }

    /** The key's slot, or the empty one where it would go. */
    private int find(Key key) {
        int hash = key.hashCode();
        int slot = home(hash);
        while (slots[slot + FIRST] != NONE
                && (slots[slot + SLOT_HASH] != hash || !entries.keyEquals(slots[slot + FIRST], key))) {
            slot = following(slot);
        }
        return slot;
    }

    /** The slot that names this entry, or an empty one. Addresses are unique, so no keys need be compared. */
    private int slotPointingAt(int entry) {
        int slot = home(entries.get(entry, HASH));
        while (slots[slot + FIRST] != NONE
                && slots[slot + FIRST] != entry
                && slots[slot + LAST] != entry
                && slots[slot + FINGER] != entry) {
            slot = following(slot);
        }
        return slot;
    }

    /** Moves later slots back over the hole, so that keys which come and go leave no tombstones. */
    private void vacate(int slot) {
        int mask = slots.length - 1;
        int hole = slot;
        for (int later = following(hole); slots[later + FIRST] != NONE; later = following(later)) {
            if (((later - home(slots[later + SLOT_HASH])) & mask) >= ((later - hole) & mask)) {
                copySlot(slots, later, hole);
                hole = later;
            }
        }
        slots[hole + FIRST] = NONE;
        slots[hole + LAST] = NONE;
        keys--;
    }

    private void grow() {
        int[] old = slots;
        slots = new int[2 * old.length];
        footprint.add((long) old.length * Integer.BYTES);
        for (int from = 0; from < old.length; from += SLOT_INTS) {
            if (old[from + FIRST] != NONE) {
                int slot = home(old[from + SLOT_HASH]);
                while (slots[slot + FIRST] != NONE) {
                    slot = following(slot);
                }
                copySlot(old, from, slot);
            }
        }
    }

    private void copySlot(int[] source, int from, int to) {
        slots[to + SLOT_HASH] = source[from + SLOT_HASH];
        slots[to + FIRST] = source[from + FIRST];
        slots[to + LAST] = source[from + LAST];
        slots[to + FINGER] = source[from + FINGER];
    }

    private int home(int hash) {
        return (hash * SLOT_INTS) & (slots.length - 1);
    }

    private int following(int slot) {
        return (slot + SLOT_INTS) & (slots.length - 1);
    }
}
