package dev.braid.internal.flink.state;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.runtime.harness.Store;
import java.util.function.Consumer;

/** The store that steps have on Flink, over a backend that keeps only bytes, as RocksDB does. */
final class PagedStore implements Store {
    /** So small that some rows leave from the cache, and others from the backend. */
    private static final long ROOM = 2000;

    private final BytesBackend backend;
    private final KeyedStore store;

    /** All keys share one partition, as in a step that runs on one task, so rows fall due in one order. */
    PagedStore() {
        this(new BytesBackend(), Times.START);
    }

    private PagedStore(BytesBackend backend, long clock) {
        this.backend = backend;
        this.store = new KeyedStore(backend, clock, ROOM);
    }

    @Override
    public Shelf shelf(Shelf.Order order, Shelf.DueHandler handler) {
        return store.shelf(order, handler);
    }

    @Override
    public <T> KeyedValue<T> value(KeyedValue.Codec<T> codec) {
        return store.value(codec);
    }

    @Override
    public long now() {
        return store.now();
    }

    @Override
    public void call(Key partition, Runnable call) {
        store.enter(Key.EMPTY);
        call.run();
        store.leave();
    }

    @Override
    public boolean handleDue(long clock) {
        store.advance(clock);
        return false;
    }

    @Override
    public boolean isEmpty() {
        store.flush();
        return backend.isEmpty();
    }

    @Override
    public void reopen(Consumer<Store> declaring) {
        store.flush();
        declaring.accept(new PagedStore(backend, store.clock()));
    }

    @Override
    public String toString() {
        return "Flink's pages";
    }
}
