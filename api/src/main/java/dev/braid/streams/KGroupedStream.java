package dev.braid.streams;

import dev.braid.internal.api.node.AggregateNode;
import dev.braid.internal.api.node.Node;
import dev.braid.internal.core.plan.WindowRule;
import dev.braid.typed.Keeping;
import org.jspecify.annotations.Nullable;

/**
 * Records grouped by key. With no window, a group is all of a key's records: the stream must be finite, and results come
 * at its end, in the order of their first records. A count keeps only its totals; others keep every record until then.
 */
public final class KGroupedStream<K, V> extends Groups<K, V, K> {
    KGroupedStream(KStream<K, V> records, @Nullable Keeping<K, V> codecs) {
        super(records, new AggregateNode.Grouping(codecs, null, null, Node.NO_GRACE, Windowed::of));
    }

    public TimeWindowedKStream<K, V> windowedBy(TimeWindows windows) {
        return new TimeWindowedKStream<>(
                records,
                new AggregateNode.Grouping(grouping.codecs(), windows.grid(), null, windows.graceNanos, Windowed::of));
    }

    public TimeWindowedKStream<K, V> windowedBy(SlidingWindows windows) {
        return new TimeWindowedKStream<>(records, byRule(windows.rule, windows.graceNanos));
    }

    public SessionWindowedKStream<K, V> windowedBy(SessionWindows windows) {
        return new SessionWindowedKStream<>(records, byRule(windows.rule, windows.graceNanos));
    }

    private AggregateNode.Grouping byRule(WindowRule rule, long graceNanos) {
        return new AggregateNode.Grouping(grouping.codecs(), null, rule, graceNanos, Windowed::of);
    }
}
