package dev.braid.internal.runtime.state.log;

import dev.braid.internal.runtime.state.heap.Footprint;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Room that is taken at one end and given back at the other. A position is a page's number and an offset in it, so
 * positions only rise, and one that has been given back is never mistaken for a new one.
 */
final class Pages {
    private static final int OFFSET_BITS = 22;

    /** Blocks start at multiples of this. */
    static final int ALIGNMENT = 8;

    private static final int LARGEST_PAGE = 1 << OFFSET_BITS;
    private static final int SMALLEST_PAGE = 512;

    /** So few that the distance between two blocks, in units of the alignment, fits an int. */
    private static final int MOST_PAGES = 2048;

    private static final byte[] NO_PAGE = {};

    private final Footprint footprint;
    private final Deque<byte[]> spare = new ArrayDeque<>();
    private byte[][] arrays = {NO_PAGE, NO_PAGE};
    private int[] ends = new int[arrays.length];
    private long firstPage = 1;
    private long lastPage = 1;
    private byte[] lastArray = NO_PAGE;
    private int used;
    private long bytesOwned;

    Pages(Footprint footprint) {
        this.footprint = footprint;
    }

    static int offset(long position) {
        return (int) position & (LARGEST_PAGE - 1);
    }

    byte[] array(long position) {
        return arrays[place(position >>> OFFSET_BITS)];
    }

    /** A position that is past every block. */
    long end() {
        return (lastPage << OFFSET_BITS) + used;
    }

    boolean hasRoomFor(long bytes) {
        return bytes < LARGEST_PAGE / 2 && lastPage - firstPage < MOST_PAGES;
    }

    /** Returns the position of a new block. */
    long take(int bytes) {
        if (bytes >= lastArray.length - used) {
            addPage(bytes);
        }
        long position = end();
        used += bytes;
        return position;
    }

    /** Where the block after this one is, or {@link #end}. */
    long after(long position, int bytes) {
        long page = position >>> OFFSET_BITS;
        boolean endsPage = page != lastPage && offset(position) + bytes == ends[place(page)];
        return endsPage ? (page + 1) << OFFSET_BITS : position + bytes;
    }

    /** The bytes of the blocks before this one stay as they are until the next {@link #take}. */
    void giveBackBefore(long position) {
        for (; firstPage < position >>> OFFSET_BITS; firstPage++) {
            spare.push(arrays[place(firstPage)]);
            arrays[place(firstPage)] = NO_PAGE;
        }
    }

    /** Leaves the pages that have been given back to the collector, once the footprint no longer counts any. */
    void dropSpare() {
        spare.clear();
    }

    private void addPage(int blockBytes) {
        ends[place(lastPage)] = used;
        if (++lastPage - firstPage == arrays.length) {
            growTable();
        }
        while (!spare.isEmpty() && spare.element().length <= blockBytes) {
            own(-spare.pop().length);
        }
        lastArray = spare.isEmpty() ? newArray(blockBytes) : spare.pop();
        arrays[place(lastPage)] = lastArray;
        used = 0;
    }

    /** A small job stays small, and a large one's pages are too big for the collector to copy. */
    private byte[] newArray(int blockBytes) {
        long wanted = Math.max(Math.max(SMALLEST_PAGE, 2L * blockBytes), bytesOwned / 4);
        byte[] array = new byte[(int) Math.min(LARGEST_PAGE, wanted)];
        own(array.length);
        return array;
    }

    private void growTable() {
        byte[][] oldArrays = arrays;
        int[] oldEnds = ends;
        arrays = new byte[2 * oldArrays.length][];
        ends = new int[arrays.length];
        for (long page = firstPage; page < lastPage; page++) {
            int oldPlace = (int) page & (oldArrays.length - 1);
            arrays[place(page)] = oldArrays[oldPlace];
            ends[place(page)] = oldEnds[oldPlace];
        }
    }

    private void own(int bytes) {
        bytesOwned += bytes;
        footprint.add(bytes);
    }

    private int place(long page) {
        return (int) page & (arrays.length - 1);
    }
}
