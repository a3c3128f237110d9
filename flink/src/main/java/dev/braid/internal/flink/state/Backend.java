package dev.braid.internal.flink.state;

import dev.braid.internal.core.key.Key;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What is needed of Flink's keyed state: numbered pages and timers, of one partition at a time. */
public interface Backend {
    void choose(Key partition);

    /** It may be a copy, so a change counts only once it is written. */
    @Nullable
    Page read(long number);

    void write(long number, Page page);

    void delete(long number);

    void setTimer(long time);

    void cancelTimer(long time);

    /** Takes away each timer that is at or before the time, and has its partition handled. */
    void fireTimers(long time, Consumer<Key> handler);
}
