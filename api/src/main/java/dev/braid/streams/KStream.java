package dev.braid.streams;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.api.node.DeduplicateNode;
import dev.braid.internal.api.node.Flow;
import dev.braid.internal.api.node.JoinNode;
import dev.braid.internal.api.node.MergeNode;
import dev.braid.internal.api.node.Node;
import dev.braid.internal.api.node.ReconcileNode;
import dev.braid.internal.api.node.RejectsNode;
import dev.braid.internal.api.node.SinkNode;
import dev.braid.internal.api.node.SplitNode;
import dev.braid.internal.api.node.TransformNode;
import dev.braid.internal.api.node.TransformNode.Kind;
import dev.braid.internal.api.record.Untyped;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.time.Times;
import dev.braid.typed.Keeping;
import dev.braid.typed.Producing;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records, each with a key, a value and a time. Every method adds a step to the topology and leaves this stream as it
 * is, so any number of steps may read it.
 *
 * <p>Unless its method says otherwise, a step keeps nothing, keeps its input's order, and passes on each record's time
 * and headers. Steps share objects, so a function must not change those that it is given.
 *
 * <p>Keys that are numbers or text compare as in SQL: {@code 42}, {@code 42L} and {@code "42"} are one key. Others
 * compare by their contents. A step that keeps records keeps them as bytes: their source's if they are unchanged, else
 * those of a codec that the step was given, else Braid's own, which suit plain values, records, beans and Protobuf
 * messages.
 */
public final class KStream<K, V> {
    final Flow flow;
    final Node node;

    KStream(Flow flow, Node node) {
        this.flow = flow;
        this.node = node;
    }

    /** Passes the records for which the test holds. The others count as filtered. */
    public KStream<K, V> filter(Predicate<? super K, ? super V> predicate) {
        return transform(Kind.FILTER, Lambdas.holds(predicate, true), null);
    }

    /** The same, under a name. */
    public KStream<K, V> filter(Predicate<? super K, ? super V> predicate, Named named) {
        return transform(Kind.FILTER, Lambdas.holds(predicate, true), named.name);
    }

    /** Passes the records for which the test does not hold. */
    public KStream<K, V> filterNot(Predicate<? super K, ? super V> predicate) {
        return transform(Kind.FILTER, Lambdas.holds(predicate, false), null);
    }

    /** The same, under a name. */
    public KStream<K, V> filterNot(Predicate<? super K, ? super V> predicate, Named named) {
        return transform(Kind.FILTER, Lambdas.holds(predicate, false), named.name);
    }

    /** Gives each record a new key. */
    public <T> KStream<T, V> selectKey(KeyValueMapper<? super K, ? super V, ? extends T> mapper) {
        return transform(Kind.KEY, Lambdas.of(mapper), null);
    }

    /** The same, under a name. */
    public <T> KStream<T, V> selectKey(KeyValueMapper<? super K, ? super V, ? extends T> mapper, Named named) {
        return transform(Kind.KEY, Lambdas.of(mapper), named.name);
    }

    /** Gives each record a new value. */
    public <R> KStream<K, R> mapValues(ValueMapper<? super V, ? extends R> mapper) {
        return transform(Kind.VALUE, Lambdas.ofValue(mapper), null);
    }

    /** The same, under a name. */
    public <R> KStream<K, R> mapValues(ValueMapper<? super V, ? extends R> mapper, Named named) {
        return transform(Kind.VALUE, Lambdas.ofValue(mapper), named.name);
    }

    /** Gives each record a new value, which may depend on its key. */
    public <R> KStream<K, R> mapValues(ValueMapperWithKey<? super K, ? super V, ? extends R> mapper) {
        return transform(Kind.VALUE, Lambdas.of(mapper), null);
    }

    /** The same, under a name. */
    public <R> KStream<K, R> mapValues(ValueMapperWithKey<? super K, ? super V, ? extends R> mapper, Named named) {
        return transform(Kind.VALUE, Lambdas.of(mapper), named.name);
    }

    /** Gives each record a new key and value. */
    public <T, R> KStream<T, R> map(
            KeyValueMapper<? super K, ? super V, ? extends KeyValue<? extends T, ? extends R>> mapper) {
        return transform(Kind.PAIR, Lambdas.pair(mapper), null);
    }

    /** The same, under a name. */
    public <T, R> KStream<T, R> map(
            KeyValueMapper<? super K, ? super V, ? extends KeyValue<? extends T, ? extends R>> mapper, Named named) {
        return transform(Kind.PAIR, Lambdas.pair(mapper), named.name);
    }

    /** Gives any number of records for each, in their order. One that gives none counts as filtered. */
    public <T, R> KStream<T, R> flatMap(
            KeyValueMapper<? super K, ? super V, ? extends Iterable<? extends KeyValue<? extends T, ? extends R>>>
                    mapper) {
        return transform(Kind.PAIRS, Lambdas.pairs(mapper), null);
    }

    /** The same, under a name. */
    public <T, R> KStream<T, R> flatMap(
            KeyValueMapper<? super K, ? super V, ? extends Iterable<? extends KeyValue<? extends T, ? extends R>>>
                    mapper,
            Named named) {
        return transform(Kind.PAIRS, Lambdas.pairs(mapper), named.name);
    }

    /** Gives any number of values for each record, in their order, each with its key. */
    public <R> KStream<K, R> flatMapValues(ValueMapper<? super V, ? extends Iterable<? extends R>> mapper) {
        return transform(Kind.VALUES, Lambdas.ofValue(mapper), null);
    }

    /** The same, under a name. */
    public <R> KStream<K, R> flatMapValues(
            ValueMapper<? super V, ? extends Iterable<? extends R>> mapper, Named named) {
        return transform(Kind.VALUES, Lambdas.ofValue(mapper), named.name);
    }

    /** Gives any number of values for each record, which may depend on its key. */
    public <R> KStream<K, R> flatMapValues(
            ValueMapperWithKey<? super K, ? super V, ? extends Iterable<? extends R>> mapper) {
        return transform(Kind.VALUES, Lambdas.of(mapper), null);
    }

    /** The same, under a name. */
    public <R> KStream<K, R> flatMapValues(
            ValueMapperWithKey<? super K, ? super V, ? extends Iterable<? extends R>> mapper, Named named) {
        return transform(Kind.VALUES, Lambdas.of(mapper), named.name);
    }

    /** Shows each record to the action, and passes it on. */
    public KStream<K, V> peek(ForeachAction<? super K, ? super V> action) {
        return transform(Kind.PEEK, Lambdas.of(action), null);
    }

    /** The same, under a name. */
    public KStream<K, V> peek(ForeachAction<? super K, ? super V> action, Named named) {
        return transform(Kind.PEEK, Lambdas.of(action), named.name);
    }

    /** Hands each record to the action, which on Flink is a copy in a task. In the tally it is a sink. */
    public void foreach(ForeachAction<? super K, ? super V> action) {
        flow.add(SinkNode.forEach(node, null, Lambdas.of(action)));
    }

    /** The same, under a name. */
    public void foreach(ForeachAction<? super K, ? super V> action, Named named) {
        flow.add(SinkNode.forEach(node, named.name, Lambdas.of(action)));
    }

    /** Writes to a file, a collection or any connector. Streams that give one name write to one sink. */
    public void to(String name, To<? super V> to) {
        flow.add(new SinkNode(node, requireNonNull(name, "name"), to.destination()));
    }

    /** Writes to a topic, as Kafka's {@code Produced} says. Each key keeps its order. */
    public void to(String topic, Producing<K, V> produced) {
        flow.add(new SinkNode(
                node, requireNonNull(topic, "topic"), new SinkNode.Topic(requireNonNull(produced, "produced"))));
    }

    /** Writes to a Kafka topic: what is unchanged as it was read, and the rest with the job's default serdes. */
    public void to(String topic) {
        flow.add(new SinkNode(node, requireNonNull(topic, "topic"), new SinkNode.Topic(null)));
    }

    /** Starts a split, whose branches go by their own names alone. */
    public BranchedKStream<K, V> split() {
        return new BranchedKStream<>(flow, flow.add(new SplitNode(node, null)), "");
    }

    /** Starts a split, whose name comes before that of each branch. */
    public BranchedKStream<K, V> split(Named named) {
        return new BranchedKStream<>(flow, flow.add(new SplitNode(node, named.name)), named.name);
    }

    /** Every record of both streams. Each keeps its own order; neither waits for the other, so there is none across them. */
    public KStream<K, V> merge(KStream<K, V> other) {
        return then(new MergeNode(List.of(node, other.node), null, false));
    }

    /** The same, under a name. */
    public KStream<K, V> merge(KStream<K, V> other, Named named) {
        return then(new MergeNode(List.of(node, other.node), named.name, false));
    }

    /**
     * Every record of both streams, in event-time order; of two with one time, this stream's comes first. It keeps each
     * until both streams have passed its time. Late records go to {@link #rejects}.
     */
    public KStream<K, V> mergeByTime(KStream<K, V> other) {
        return then(new MergeNode(List.of(node, other.node), null, true));
    }

    /** Passes the first record with each identity, and keeps every identity. The stream must be finite. */
    public KStream<K, V> deduplicate(KeyValueMapper<? super K, ? super V, ?> identity) {
        return then(new DeduplicateNode(node, Lambdas.of(identity), Times.END));
    }

    /**
     * Passes the first record with each identity at once, late or not, and keeps the identity for at least so much event
     * time. Repeats count as duplicates. A null identity is never a repeat; for one of several parts, give a list.
     */
    public KStream<K, V> deduplicate(KeyValueMapper<? super K, ? super V, ?> identity, Duration within) {
        return then(new DeduplicateNode(node, Lambdas.of(identity), Spans.nanos(within, "time to remember")));
    }

    /**
     * Joins records that have equal keys, and are partners by the pairing, which says what is kept and for how long.
     * A result has its left record's time and headers.
     *
     * <p>A record with a null value is left out as filtered. A null key matches nothing. A record that finds no partner,
     * or is late, goes to its stream's {@link #rejects}.
     */
    public <W, R> KStream<K, R> join(
            KStream<K, W> other,
            ValueJoiner<? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing) {
        return joinStream(Join.Type.INNER, other, Lambdas.of(joiner), pairing, null);
    }

    /** The same, with a joiner that is given the key. */
    public <W, R> KStream<K, R> join(
            KStream<K, W> other,
            ValueJoinerWithKey<? super K, ? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing) {
        return joinStream(Join.Type.INNER, other, Lambdas.of(joiner), pairing, null);
    }

    /** The same, with a name and codecs. */
    public <W, R> KStream<K, R> join(
            KStream<K, W> other,
            ValueJoiner<? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing,
            Keeping.Both<K, V, W> codecs) {
        return joinStream(Join.Type.INNER, other, Lambdas.of(joiner), pairing, codecs);
    }

    /** The same, with both. */
    public <W, R> KStream<K, R> join(
            KStream<K, W> other,
            ValueJoinerWithKey<? super K, ? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing,
            Keeping.Both<K, V, W> codecs) {
        return joinStream(Join.Type.INNER, other, Lambdas.of(joiner), pairing, codecs);
    }

    /** As an inner join, and a record of this stream that has found no partner comes out, with null, once none can come. */
    public <W, R> KStream<K, R> leftJoin(
            KStream<K, W> other,
            ValueJoiner<? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing) {
        return joinStream(Join.Type.LEFT, other, Lambdas.of(joiner), pairing, null);
    }

    /** The same, with a joiner that is given the key. */
    public <W, R> KStream<K, R> leftJoin(
            KStream<K, W> other,
            ValueJoinerWithKey<? super K, ? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing) {
        return joinStream(Join.Type.LEFT, other, Lambdas.of(joiner), pairing, null);
    }

    /** The same, with a name and codecs. */
    public <W, R> KStream<K, R> leftJoin(
            KStream<K, W> other,
            ValueJoiner<? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing,
            Keeping.Both<K, V, W> codecs) {
        return joinStream(Join.Type.LEFT, other, Lambdas.of(joiner), pairing, codecs);
    }

    /** The same, with both. */
    public <W, R> KStream<K, R> leftJoin(
            KStream<K, W> other,
            ValueJoinerWithKey<? super K, ? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing,
            Keeping.Both<K, V, W> codecs) {
        return joinStream(Join.Type.LEFT, other, Lambdas.of(joiner), pairing, codecs);
    }

    /** As a left join, for the records of the other stream. */
    public <W, R> KStream<K, R> rightJoin(
            KStream<K, W> other,
            ValueJoiner<? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing) {
        return joinStream(Join.Type.RIGHT, other, Lambdas.of(joiner), pairing, null);
    }

    /** The same, with a joiner that is given the key. */
    public <W, R> KStream<K, R> rightJoin(
            KStream<K, W> other,
            ValueJoinerWithKey<? super K, ? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing) {
        return joinStream(Join.Type.RIGHT, other, Lambdas.of(joiner), pairing, null);
    }

    /** The same, with a name and codecs. */
    public <W, R> KStream<K, R> rightJoin(
            KStream<K, W> other,
            ValueJoiner<? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing,
            Keeping.Both<K, V, W> codecs) {
        return joinStream(Join.Type.RIGHT, other, Lambdas.of(joiner), pairing, codecs);
    }

    /** The same, with both. */
    public <W, R> KStream<K, R> rightJoin(
            KStream<K, W> other,
            ValueJoinerWithKey<? super K, ? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing,
            Keeping.Both<K, V, W> codecs) {
        return joinStream(Join.Type.RIGHT, other, Lambdas.of(joiner), pairing, codecs);
    }

    /** As a left join and a right join together. No record comes out both alone and with a partner. */
    public <W, R> KStream<K, R> outerJoin(
            KStream<K, W> other,
            ValueJoiner<? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing) {
        return joinStream(Join.Type.FULL, other, Lambdas.of(joiner), pairing, null);
    }

    /** The same, with a joiner that is given the key. */
    public <W, R> KStream<K, R> outerJoin(
            KStream<K, W> other,
            ValueJoinerWithKey<? super K, ? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing) {
        return joinStream(Join.Type.FULL, other, Lambdas.of(joiner), pairing, null);
    }

    /** The same, with a name and codecs. */
    public <W, R> KStream<K, R> outerJoin(
            KStream<K, W> other,
            ValueJoiner<? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing,
            Keeping.Both<K, V, W> codecs) {
        return joinStream(Join.Type.FULL, other, Lambdas.of(joiner), pairing, codecs);
    }

    /** The same, with both. */
    public <W, R> KStream<K, R> outerJoin(
            KStream<K, W> other,
            ValueJoinerWithKey<? super K, ? super V, ? super W, ? extends R> joiner,
            Pairing<? super V, ? super W> pairing,
            Keeping.Both<K, V, W> codecs) {
        return joinStream(Join.Type.FULL, other, Lambdas.of(joiner), pairing, codecs);
    }

    /**
     * Joins each record at once, in this stream's order, to the table's record with its key. It keeps none of the stream.
     * A record with a null value is left out as filtered, and one that finds nothing goes to {@link #rejects}.
     */
    public <W, R> KStream<K, R> join(KTable<K, W> table, ValueJoiner<? super V, ? super W, ? extends R> joiner) {
        return joinTable(Join.Type.INNER, table, null, Lambdas.of(joiner), null);
    }

    /** The same, with a joiner that is given the key. */
    public <W, R> KStream<K, R> join(
            KTable<K, W> table, ValueJoinerWithKey<? super K, ? super V, ? super W, ? extends R> joiner) {
        return joinTable(Join.Type.INNER, table, null, Lambdas.of(joiner), null);
    }

    /** The same, with a name and codecs. */
    public <W, R> KStream<K, R> join(
            KTable<K, W> table, ValueJoiner<? super V, ? super W, ? extends R> joiner, Keeping.Both<K, V, W> codecs) {
        return joinTable(Join.Type.INNER, table, null, Lambdas.of(joiner), codecs);
    }

    /** The same, with both. */
    public <W, R> KStream<K, R> join(
            KTable<K, W> table,
            ValueJoinerWithKey<? super K, ? super V, ? super W, ? extends R> joiner,
            Keeping.Both<K, V, W> codecs) {
        return joinTable(Join.Type.INNER, table, null, Lambdas.of(joiner), codecs);
    }

    /** The same, looking up the key that a function gives. The result keeps this stream's key. */
    public <T, W, R> KStream<K, R> join(
            KTable<T, W> table,
            KeyValueMapper<? super K, ? super V, ? extends T> lookUp,
            ValueJoiner<? super V, ? super W, ? extends R> joiner) {
        return joinTable(Join.Type.INNER, table, Lambdas.of(lookUp), Lambdas.of(joiner), null);
    }

    /** As an inner join to a table, and a record that finds nothing comes out with null. */
    public <W, R> KStream<K, R> leftJoin(KTable<K, W> table, ValueJoiner<? super V, ? super W, ? extends R> joiner) {
        return joinTable(Join.Type.LEFT, table, null, Lambdas.of(joiner), null);
    }

    /** The same, with a joiner that is given the key. */
    public <W, R> KStream<K, R> leftJoin(
            KTable<K, W> table, ValueJoinerWithKey<? super K, ? super V, ? super W, ? extends R> joiner) {
        return joinTable(Join.Type.LEFT, table, null, Lambdas.of(joiner), null);
    }

    /** The same, with a name and codecs. */
    public <W, R> KStream<K, R> leftJoin(
            KTable<K, W> table, ValueJoiner<? super V, ? super W, ? extends R> joiner, Keeping.Both<K, V, W> codecs) {
        return joinTable(Join.Type.LEFT, table, null, Lambdas.of(joiner), codecs);
    }

    /** The same, with both. */
    public <W, R> KStream<K, R> leftJoin(
            KTable<K, W> table,
            ValueJoinerWithKey<? super K, ? super V, ? super W, ? extends R> joiner,
            Keeping.Both<K, V, W> codecs) {
        return joinTable(Join.Type.LEFT, table, null, Lambdas.of(joiner), codecs);
    }

    /** The same, looking up the key that a function gives. The result keeps this stream's key. */
    public <T, W, R> KStream<K, R> leftJoin(
            KTable<T, W> table,
            KeyValueMapper<? super K, ? super V, ? extends T> lookUp,
            ValueJoiner<? super V, ? super W, ? extends R> joiner) {
        return joinTable(Join.Type.LEFT, table, Lambdas.of(lookUp), Lambdas.of(joiner), null);
    }

    /** As an inner join to a table, and the table's records that nothing matched come out at the end or drain. */
    public <W, R> KStream<K, R> rightJoin(KTable<K, W> table, ValueJoiner<? super V, ? super W, ? extends R> joiner) {
        return joinTable(Join.Type.RIGHT, table, null, Lambdas.of(joiner), null);
    }

    /** As a left join and a right join to a table together. */
    public <W, R> KStream<K, R> outerJoin(KTable<K, W> table, ValueJoiner<? super V, ? super W, ? extends R> joiner) {
        return joinTable(Join.Type.FULL, table, null, Lambdas.of(joiner), null);
    }

    /**
     * Gives one record for each key of either stream, which says whether both have it and agree. The reconciliation says
     * what is kept, and when results come out. Records with a null value are filtered.
     */
    public <W> KStream<K, Reconciled<V, W>> reconcile(KStream<K, W> other, Reconciliation<V, W> how) {
        return then(new ReconcileNode(List.of(node, other.node), how.rule(), Reconciled::of));
    }

    /** Groups records by their keys, to aggregate them. */
    public KGroupedStream<K, V> groupByKey() {
        return new KGroupedStream<>(this, null);
    }

    /** The same, with codecs. */
    public KGroupedStream<K, V> groupByKey(Keeping<K, V> grouped) {
        return new KGroupedStream<>(this, requireNonNull(grouped, "grouped"));
    }

    /** Groups records by a new key. */
    public <T> KGroupedStream<T, V> groupBy(KeyValueMapper<? super K, ? super V, T> selector) {
        return this.<T>selectKey(selector).groupByKey();
    }

    /** The same, with codecs. */
    public <T> KGroupedStream<T, V> groupBy(KeyValueMapper<? super K, ? super V, T> selector, Keeping<T, V> grouped) {
        return this.<T>selectKey(selector).groupByKey(grouped);
    }

    /** The table of each key's newest record, by event time or else by arrival. A null value takes its key out. */
    public KTable<K, V> toTable() {
        return new KTable<>(this, KTable.Updates.BY_TIME);
    }

    /**
     * The records of this stream that were set aside by a step that reads it directly: as late, as failed, or because a
     * join left them out. If this stream is a source's, its malformed records are among them.
     *
     * <p>They come as they are set aside, with their keys and no event time. A step that they themselves reach adds none.
     * Rows that a topic or a database refuses are found too late for this: the job's {@code rejects.file} has them.
     */
    public KStream<K, Rejected<V>> rejects() {
        return then(new RejectsNode(node, Rejected::of));
    }

    <T, R> KStream<T, R> then(Node next) {
        return new KStream<>(flow, flow.add(next));
    }

    private <T, R> KStream<T, R> transform(Kind kind, Untyped.Binary function, @Nullable String name) {
        return then(new TransformNode(node, name, kind, function));
    }

    private <R> KStream<K, R> joinStream(
            Join.Type type,
            KStream<K, ?> other,
            Untyped.Ternary joiner,
            Pairing<?, ?> pairing,
            Keeping.@Nullable Both<?, ?, ?> codecs) {
        return then(new JoinNode(List.of(node, other.node), type, pairing.rule, joiner, codecs));
    }

    private <R> KStream<K, R> joinTable(
            Join.Type type,
            KTable<?, ?> table,
            Untyped.@Nullable Binary lookUp,
            Untyped.Ternary joiner,
            Keeping.@Nullable Both<?, ?, ?> codecs) {
        return then(new JoinNode(
                List.of(node, table.contents(codecs)), type, JoinNode.Rule.ofTable(lookUp), joiner, codecs));
    }
}
