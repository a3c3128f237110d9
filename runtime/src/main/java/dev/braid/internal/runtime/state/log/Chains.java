package dev.braid.internal.runtime.state.log;

import dev.braid.internal.runtime.state.heap.Footprint;
import dev.braid.internal.runtime.state.heap.HeapShelf;

/**
 * Links a log's entries by their keys' hashes, newest first. Nothing is ever taken out: a chain ends where it passes the
 * log's head. Entries are linked only when somebody searches, so a table is indexed once, at its final size.
 */
final class Chains {
    /** Before every position. */
    static final long NONE = 0;

    /** About the size of a processor core's own cache. */
    private static final int CACHED_CHAINS = (512 << 10) / Long.BYTES;

    private static final int MOST_CHAINS = 1 << 28;
    private static final int TYPICAL_ENTRY_BYTES = 88;

    private final RowLog log;
    private final Pages pages;
    private final Footprint footprint;
    private final long[] coming = new long[HeapShelf.PREFETCH_KEYS];
    private long[] newest = {NONE};
    private long lastLinked = NONE;
    private boolean isBehind;

    Chains(RowLog log, Footprint footprint) {
        this.log = log;
        this.pages = log.pages;
        this.footprint = footprint;
    }

    void noteNewKey() {
        isBehind = true;
    }

    boolean isInUse() {
        return lastLinked != NONE;
    }

    /** The newest entry that may have this hash. There is none if it is before the log's head. */
    long first(int hash) {
        if (isBehind) {
            catchUp();
        }
        return newest[hash & (newest.length - 1)];
    }

    static long next(long position, byte[] page, int at) {
        int link = Entry.link(page, at);
        return link == 0 ? NONE : position - (long) link * Pages.ALIGNMENT;
    }

    /**
     * Brings into the cache the start of each chain. A processor overlaps loads that do not depend on each other, so
     * these short loops wait about as long as a few searches would. The result is only there to be used.
     */
    int prefetch(int[] hashes, int count) {
        for (int index = 0; index < count; index++) {
            coming[index] = first(hashes[index]);
        }
        return stepThroughComing(count) + stepThroughComing(count) + stepThroughComing(count);
    }

    private int stepThroughComing(int count) {
        long head = log.head();
        int sum = 0;
        for (int index = 0; index < count; index++) {
            long position = coming[index];
            if (position >= head) {
                byte[] page = pages.array(position);
                int at = Pages.offset(position);
                coming[index] = next(position, page, at);
                sum += page[Math.min(at + TYPICAL_ENTRY_BYTES, page.length - 1)];
            }
        }
        return sum;
    }

    private void catchUp() {
        isBehind = false;
        // A table that fits the cache is kept emptier, since there a collision costs more than the space does.
        long wanted = Math.min(MOST_CHAINS, Math.max(2 * log.size(), Math.min(4 * log.size(), CACHED_CHAINS)));
        if (wanted > newest.length) {
            int length = Integer.highestOneBit((int) wanted - 1) << 1;
            footprint.add((long) (length - newest.length) * Long.BYTES);
            newest = new long[length];
            lastLinked = NONE;
        }
        long position = lastLinked < log.head() ? log.head() : log.after(lastLinked);
        for (long end = pages.end(); position < end; ) {
            position = link(position);
        }
    }

    /** Returns the position of the next entry. */
    private long link(long position) {
        byte[] page = pages.array(position);
        int at = Pages.offset(position);
        if (Entry.hasKey(page, at)) {
            int chain = Entry.hash(page, at) & (newest.length - 1);
            long older = newest[chain];
            Entry.setLink(page, at, older < log.head() ? 0 : (int) ((position - older) / Pages.ALIGNMENT));
            newest[chain] = position;
        }
        lastLinked = position;
        return pages.after(position, Entry.size(page, at));
    }
}
