package dev.braid.internal.flink.state;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.key.Key;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The pages and timers in use, which go to the backend at a checkpoint or when they outgrow their room. So a row that soon
 * leaves is never written, and costs Flink no timer.
 */
final class PageCache {
    private static final int PARTITION_BYTES = 256;
    private static final int ALARM_BYTES = 32;

    private final Backend backend;
    private final long room;
    private final Map<Key, Partition> partitions = new HashMap<>();
    private final Alarms alarms = new Alarms();
    private Key key = Key.EMPTY;
    private @Nullable Partition chosen;
    private long pageBytes;

    /** The room is in bytes of heap. */
    PageCache(Backend backend, long room) {
        this.backend = backend;
        this.room = room;
    }

    Key partition() {
        return key;
    }

    void choose(Key next) {
        dropIfBlank();
        key = next;
        chosen = null;
    }

    /** Has the chosen partition handed over by {@link #handOverDue} once this time has come. */
    void wakeAt(long time) {
        Partition partition = chosen();
        if (!partition.root.hasTimer || time < partition.root.timer) {
            alarms.set(partition, time);
        }
    }

    /** Chooses each partition that asked to be woken at or before the time, and perhaps others, and has it handled. */
    void handOverDue(long time, Runnable handler) {
        for (Partition due = alarms.ring(time); due != null; due = alarms.ring(time)) {
            if (due != chosen) {
                dropIfBlank();
            }
            key = due.key;
            chosen = due;
            handler.run();
        }
        // The timers come last, since a flush on the way turns alarms into timers.
        backend.fireTimers(time, partition -> {
            choose(partition);
            root().hasTimer = false;
            root().isChanged = true;
            handler.run();
        });
    }

    /** Writes what has changed and forgets every page, since a checkpoint may share those that it has. */
    void flush() {
        partitions.values().forEach(partition -> partition.writeTo(backend));
        partitions.clear();
        alarms.clear();
        chosen = null;
        pageBytes = 0;
    }

    /** Comes between an operator's calls. */
    void trim() {
        if (pageBytes + (long) PARTITION_BYTES * partitions.size() + (long) ALARM_BYTES * alarms.size() > room) {
            flush();
        }
    }

    /**
     * Comes when no page is in use, so that a walk over a hot key does not gather all of its pages. A partition with only a
     * root is left alone: it may be empty for the moment, and would forget which numbers it has given out.
     */
    void trimWithinCall() {
        if (chosen != null && chosen.hasBranches()) {
            trim();
        }
    }

    Page root() {
        return chosen().root;
    }

    Page get(long number) {
        Partition partition = chosen();
        Page page = partition.branch(number);
        if (page == null) {
            page = requireNonNull(read(number));
            partition.keep(number, page);
        }
        return page;
    }

    /** Is told of each change to a page, and by how many bytes it has grown. */
    void changed(Page page, long growth) {
        page.isChanged = true;
        pageBytes += growth;
    }

    void add(long number, Page page) {
        page.isChanged = true;
        chosen().keep(number, page);
    }

    void delete(long number) {
        chosen().forget(number);
        backend.choose(key);
        backend.delete(number);
    }

    private Partition chosen() {
        if (chosen == null) {
            chosen = partitions.get(key);
        }
        if (chosen == null) {
            chosen = new Partition(key, read(SortedPages.ROOT));
            partitions.put(key, chosen);
        }
        return chosen;
    }

    private @Nullable Page read(long number) {
        backend.choose(key);
        Page page = backend.read(number);
        pageBytes += page == null ? 0 : page.weight();
        return page;
    }

    private void dropIfBlank() {
        if (chosen != null && chosen.isBlank()) {
            partitions.remove(key);
        }
    }
}
