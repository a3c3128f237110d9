package dev.braid.internal.flink.state;

import dev.braid.internal.core.key.Key;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.runtime.state.internal.InternalValueState;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorV2;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerServiceImpl;
import org.apache.flink.streaming.api.operators.KeyContext;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Pages in whichever state backend the job has. A page's number is its namespace, so each is copied or read alone. */
public final class FlinkBackend implements Backend, Triggerable<Key, VoidNamespace> {
    private final KeyContext keys;
    private final InternalValueState<Key, Long, Page> pages;
    private final InternalTimerServiceImpl<?, VoidNamespace> timers;
    private Consumer<Key> timerHandler = partition -> {};

    @SuppressWarnings("unchecked") // Every keyed backend gives its internal kind of state.
    public FlinkBackend(AbstractStreamOperatorV2<?> owner) throws Exception {
        this.keys = owner;
        this.pages = (InternalValueState<Key, Long, Page>) owner.getKeyedStateBackend()
                .getOrCreateKeyedState(
                        LongSerializer.INSTANCE, new ValueStateDescriptor<>("pages", new PageSerializer()));
        // A step's clock is not the least of its inputs' watermarks, so it must move the timers itself.
        this.timers = (InternalTimerServiceImpl<?, VoidNamespace>)
                owner.getInternalTimerService("due", VoidNamespaceSerializer.INSTANCE, this);
    }

    @Override
    public void choose(Key partition) {
        keys.setCurrentKey(partition);
    }

    @Override
    public @Nullable Page read(long number) {
        pages.setCurrentNamespace(number);
        try {
            return pages.value();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void write(long number, Page page) {
        pages.setCurrentNamespace(number);
        try {
            pages.update(page);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void delete(long number) {
        pages.setCurrentNamespace(number);
        pages.clear();
    }

    @Override
    public void setTimer(long time) {
        timers.registerEventTimeTimer(VoidNamespace.INSTANCE, time);
    }

    @Override
    public void cancelTimer(long time) {
        timers.deleteEventTimeTimer(VoidNamespace.INSTANCE, time);
    }

    @Override
    public void fireTimers(long time, Consumer<Key> handler) {
        timerHandler = handler;
        try {
            timers.advanceWatermark(time);
        } catch (Exception e) {
            ExceptionUtils.rethrow(e);
        }
    }

    @Override
    public void onEventTime(InternalTimer<Key, VoidNamespace> timer) {
        timerHandler.accept(timer.getKey());
    }

    @Override
    public void onProcessingTime(InternalTimer<Key, VoidNamespace> timer) {
        throw new IllegalStateException("no step goes by the wall clock");
    }
}
