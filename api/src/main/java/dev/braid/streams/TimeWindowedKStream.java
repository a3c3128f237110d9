package dev.braid.streams;

import dev.braid.internal.api.node.AggregateNode;

/**
 * Records grouped by key and by tumbling, hopping or sliding window. Results come as their windows close, with the time
 * of the window's last instant, and nothing is kept after that. Late records go to {@link KStream#rejects}.
 */
public final class TimeWindowedKStream<K, V> extends Groups<K, V, Windowed<K>> {
    TimeWindowedKStream(KStream<K, V> records, AggregateNode.Grouping grouping) {
        super(records, grouping);
    }
}
