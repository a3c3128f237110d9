package dev.braid.internal.flink.state;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Shelf;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step's state on Flink. Each partition has a timer, which is never after its first row that is due. Rows fall due in
 * order within a partition, and so in the embedded engine's very order if the step has only one.
 */
public final class KeyedStore {

    private final PageCache pages;
    private final SortedPages tree;
    private final List<PagedShelf> shelves = new ArrayList<>();
    private final List<CachedValues<?>> values = new ArrayList<>();
    private long clock;
    private long now;

    /**
     * Opens a step's state.
     *
     * @param clock the one that the step had when the backend's state was saved
     * @param room how many bytes of the heap the pages in use may take
     */
    public KeyedStore(Backend backend, long clock, long room) {
        this.pages = new PageCache(backend, room);
        this.tree = new SortedPages(pages);
        this.clock = clock;
        this.now = clock;
    }

    public Shelf shelf(Shelf.Order order, Shelf.DueHandler handler) {
        PagedShelf shelf = new PagedShelf(shelves.size(), order, handler, tree);
        shelves.add(shelf);
        return shelf;
    }

    public <T> KeyedValue<T> value(KeyedValue.Codec<T> codec) {
        CachedValues<T> value = new CachedValues<>(values.size(), codec, pages, tree);
        values.add(value);
        return value;
    }

    /** Every row that is due before this time has been handled. */
    public long clock() {
        return clock;
    }

    /** Every row of the chosen partition that is due before this time has been handled. */
    public long now() {
        return now;
    }

    /** Comes before each call of the operator. The store keeps the key, so it must not be a lent one. */
    public void enter(Key partition) {
        pages.choose(partition);
    }

    /** Comes after each call. */
    public void leave() {
        SortedPages.Entry first = firstDue();
        if (first != null) {
            pages.wakeAt(Addresses.dueOf(first.address()));
        }
        for (CachedValues<?> value : values) {
            value.trim();
        }
        pages.trim();
    }

    /** Hands over every row that is due before the later clock; at the end of time, every row. */
    public void advance(long later) {
        long lastDue = later == Times.END ? later : later - 1;
        pages.handOverDue(lastDue, () -> handleUpTo(lastDue));
        clock = later;
        now = later;
    }

    /** Puts everything into the backend, for a checkpoint. */
    public void flush() {
        values.forEach(CachedValues::flush);
        pages.flush();
    }

    private void handleUpTo(long lastDue) {
        now = clock;
        for (SortedPages.Entry first = firstDue();
                first != null && Addresses.dueOf(first.address()) <= lastDue;
                first = firstDue()) {
            now = Math.max(now, Addresses.dueOf(first.address()));
            shelves.get(Addresses.shelfOfDue(first.address())).handle(first);
        }
        leave();
    }

    private SortedPages.@Nullable Entry firstDue() {
        SortedPages.Entry first = tree.first();
        return first != null && Addresses.isDue(first.address()) ? first : null;
    }
}
