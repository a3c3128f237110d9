package dev.braid.internal.runtime.harness;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.runtime.state.HeapState;

/** The embedded engine's own state. */
public final class HeapStore implements Store {
    private final HeapState state = new HeapState();

    @Override
    public Shelf shelf(Shelf.Order order, Shelf.DueHandler handler) {
        return state.shelf(order, handler);
    }

    @Override
    public <T> KeyedValue<T> value(KeyedValue.Codec<T> codec) {
        return state.value(codec);
    }

    @Override
    public long now() {
        return state.now();
    }

    @Override
    public void call(Key partition, Runnable call) {
        call.run();
    }

    @Override
    public boolean handleDue(long clock) {
        state.advance(clock);
        return false;
    }

    @Override
    public boolean isEmpty() {
        return state.isEmpty();
    }
}
