package dev.braid.streams;

import static dev.braid.internal.api.record.Untyped.cast;
import static java.util.Objects.requireNonNull;

import dev.braid.internal.api.node.AggregateNode;
import dev.braid.typed.Keeping;
import org.jspecify.annotations.Nullable;

/**
 * Records in groups, to be aggregated. Each group gives one result, when it is complete, and none before that. A group's
 * records are added in time order, however they arrived, and its result so far is kept.
 *
 * <p>Records with a null key count as filtered; so do those with a null value, except in time and session windows.
 *
 * @param <G> the key of a result
 */
public abstract sealed class Groups<K, V, G> permits KGroupedStream, TimeWindowedKStream, SessionWindowedKStream {
    final KStream<K, V> records;
    final AggregateNode.Grouping grouping;

    Groups(KStream<K, V> records, AggregateNode.Grouping grouping) {
        this.records = records;
        this.grouping = grouping;
    }

    /** How many records each group has. */
    public final KTable<G, Long> count() {
        return results(null, null);
    }

    /** The same, with a name, as Kafka's {@code Materialized} gives. */
    public final KTable<G, Long> count(Keeping<K, Long> materialized) {
        return results(null, materialized);
    }

    /** Combines each group's values, starting with its first. */
    public final KTable<G, V> reduce(Reducer<V> reducer) {
        return results(reducing(reducer), null);
    }

    /** The same, with a name and a codec. */
    public final KTable<G, V> reduce(Reducer<V> reducer, Keeping<K, V> materialized) {
        return results(reducing(reducer), materialized);
    }

    /**
     * Adds each of a group's records to a result, which the aggregator may change in place. If it throws and failures are
     * set aside, the record stays in those of its overlapping windows that had taken it.
     */
    public final <A> KTable<G, A> aggregate(
            Initializer<A> initializer, Aggregator<? super K, ? super V, A> aggregator) {
        return results(folding(initializer, aggregator), null);
    }

    /** The same, with a name and a codec. */
    public final <A> KTable<G, A> aggregate(
            Initializer<A> initializer, Aggregator<? super K, ? super V, A> aggregator, Keeping<K, A> materialized) {
        return results(folding(initializer, aggregator), materialized);
    }

    private <A> KTable<G, A> results(AggregateNode.@Nullable Folding folding, @Nullable Keeping<K, A> materialized) {
        return new KTable<>(
                records.then(new AggregateNode(records.node, grouping, folding, materialized)), KTable.Updates.NONE);
    }

    private static <V> AggregateNode.Folding reducing(Reducer<V> reducer) {
        requireNonNull(reducer, "reducer");
        return new AggregateNode.Folding(
                unused -> null, (key, value, soFar) -> soFar == null ? value : reducer.apply(cast(soFar), cast(value)));
    }

    private static <K, V, A> AggregateNode.Folding folding(Initializer<A> initializer, Aggregator<K, V, A> aggregator) {
        requireNonNull(initializer, "initializer");
        requireNonNull(aggregator, "aggregator");
        return new AggregateNode.Folding(
                unused -> initializer.apply(),
                (key, value, soFar) -> aggregator.apply(cast(key), cast(value), cast(soFar)));
    }
}
