package dev.braid.internal.runtime.state;

import dev.braid.internal.core.bytes.Words;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Blocks of bytes in a few large arrays, so that a million held rows are not a million objects for the collector to
 * trace. A freed block is given to the next request of its size; memory therefore follows the most that was ever held
 * at once, and nothing needs compacting.
 */
final class Arena {
    /** The address of no block. */
    static final int NONE = 0;

    private static final int UNIT_SHIFT = 4;
    private static final int UNITS_PER_PAGE_SHIFT = 11;
    private static final int UNITS_PER_PAGE = 1 << UNITS_PER_PAGE_SHIFT;
    private static final int MOST_PAGES = 1 << (Integer.SIZE - UNITS_PER_PAGE_SHIFT);

    /** A larger block is a page of its own, which is dropped when the block is freed. */
    private static final int MOST_SHARED_UNITS = 256;

    private static final byte[] DROPPED = {};

    // Blocks are reused in the order in which they were freed. Rows that leave in the order in which they came then
    // stay side by side, as in a ring, and the processor reads ahead through them.
    private final int[] firstFree = new int[MOST_SHARED_UNITS + 1];
    private final int[] lastFree = new int[MOST_SHARED_UNITS + 1];
    private final Deque<Integer> droppedPages = new ArrayDeque<>();
    private byte[][] pages = new byte[16][];

    /** Page 0 is never used, so that no block has the address {@link #NONE}. */
    private int pageCount = 1;

    private int nextAddress;
    private int unitsLeft;

    byte[] page(int address) {
        return pages[address >>> UNITS_PER_PAGE_SHIFT];
    }

    static int offset(int address) {
        return (address & (UNITS_PER_PAGE - 1)) << UNIT_SHIFT;
    }

    int allocate(int bytes) {
        int units = units(bytes);
        if (units > MOST_SHARED_UNITS) {
            return addPage(bytes);
        }
        int reused = firstFree[units];
        if (reused != NONE) {
            firstFree[units] = reused == lastFree[units] ? NONE : Words.getInt(page(reused), offset(reused));
            return reused;
        }
        if (units > unitsLeft) {
            nextAddress = addPage(UNITS_PER_PAGE << UNIT_SHIFT);
            unitsLeft = UNITS_PER_PAGE;
        }
        int address = nextAddress;
        nextAddress += units;
        unitsLeft -= units;
        return address;
    }

    /** Frees a block that was allocated with this size. */
    void free(int address, int bytes) {
        int units = units(bytes);
        if (units > MOST_SHARED_UNITS) {
            pages[address >>> UNITS_PER_PAGE_SHIFT] = DROPPED;
            droppedPages.push(address >>> UNITS_PER_PAGE_SHIFT);
            return;
        }
        if (firstFree[units] == NONE) {
            firstFree[units] = address;
        } else {
            Words.putInt(page(lastFree[units]), offset(lastFree[units]), address);
        }
        lastFree[units] = address;
    }

    private static int units(int bytes) {
        return (bytes + (1 << UNIT_SHIFT) - 1) >> UNIT_SHIFT;
    }

    private int addPage(int bytes) {
        int index = droppedPages.isEmpty() ? pageCount++ : droppedPages.pop();
        if (index == MOST_PAGES) {
            throw new OutOfMemoryError("one step holds more rows than it can address");
        }
        if (index == pages.length) {
            pages = Arrays.copyOf(pages, 2 * index);
        }
        pages[index] = new byte[bytes];
        return index << UNITS_PER_PAGE_SHIFT;
    }
}
