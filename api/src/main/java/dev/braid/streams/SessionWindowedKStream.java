package dev.braid.streams;

import dev.braid.internal.api.node.AggregateNode;
import dev.braid.typed.Keeping;

/**
 * Records grouped by key and session. Results come as their sessions close, a gap after their last records and with that
 * time, and nothing is kept after that. Late records go to {@link KStream#rejects}.
 */
public final class SessionWindowedKStream<K, V> extends Groups<K, V, Windowed<K>> {
    SessionWindowedKStream(KStream<K, V> records, AggregateNode.Grouping grouping) {
        super(records, grouping);
    }

    /** As without the merger, which is never needed. */
    public <A> KTable<Windowed<K>, A> aggregate(
            Initializer<A> initializer, Aggregator<? super K, ? super V, A> aggregator, Merger<? super K, A> merger) {
        return aggregate(initializer, aggregator);
    }

    /** The same, with a name and a codec. */
    public <A> KTable<Windowed<K>, A> aggregate(
            Initializer<A> initializer,
            Aggregator<? super K, ? super V, A> aggregator,
            Merger<? super K, A> merger,
            Keeping<K, A> materialized) {
        return aggregate(initializer, aggregator, materialized);
    }
}
