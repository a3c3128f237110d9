package dev.braid.streams;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.api.node.Flow;
import dev.braid.internal.api.node.MergeNode;
import dev.braid.internal.api.node.Node;
import dev.braid.internal.api.node.SourceNode;
import dev.braid.internal.api.node.SqlNode;
import dev.braid.typed.Consuming;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Builds a topology, starting from its sources. It reads nothing and keeps no records, and is for one thread. A source
 * is read once, however many steps use it.
 */
public final class StreamsBuilder {
    private final Flow flow = new Flow();

    /** Reads a file, a collection or any connector. The name is the source's in the tally and the test driver. */
    public <K, V> KStream<K, V> stream(String name, From<K, V> from) {
        return source(name, from.origin());
    }

    /** Reads a topic, as Kafka's {@code Consumed} says. Each partition keeps its order. */
    public <K, V> KStream<K, V> stream(String topic, Consuming<K, V> consumed) {
        return source(topic, new SourceNode.Topic(requireNonNull(consumed, "consumed")));
    }

    /** Reads a Kafka topic with the default serdes in the job's properties. */
    public <K, V> KStream<K, V> stream(String topic) {
        return source(topic, new SourceNode.Topic(null));
    }

    /** Reads several topics, merged. */
    public <K, V> KStream<K, V> stream(Collection<String> topics, Consuming<K, V> consumed) {
        if (topics.isEmpty()) {
            throw new IllegalArgumentException("A stream needs at least one topic.");
        }
        List<Node> sources = topics.stream()
                .distinct()
                .map(topic -> stream(topic, consumed).node)
                .toList();
        return new KStream<>(flow, sources.size() == 1 ? sources.get(0) : flow.add(MergeNode.ofTopics(sources)));
    }

    /** Reads a source as a table of each key's newest record: by the time that it was given, else by arrival. */
    public <K, V> KTable<K, V> table(String name, From<K, V> from) {
        return table(name, from.origin(), from.hasChosenTime());
    }

    /** Reads a topic as a table of each key's last record. What it has at the start is loaded before any stream is read. */
    public <K, V> KTable<K, V> table(String topic, Consuming<K, V> consumed) {
        return table(topic, new SourceNode.Topic(requireNonNull(consumed, "consumed")), false);
    }

    /** Reads a Kafka topic as a table, with the default serdes in the job's properties. */
    public <K, V> KTable<K, V> table(String topic) {
        return table(topic, new SourceNode.Topic(null), false);
    }

    /**
     * Runs one query over streams, which it calls by their names in the map. What it keeps and its order are as in a
     * script.
     *
     * <p>The query sees each value's fields, as JSON would have them, and two more that {@code *} leaves out: {@code
     * _key}, and the event time {@code _time}. Records with a null value are filtered. Each row becomes a {@code type},
     * as a source's record does, with a null key.
     */
    public <R> KStream<Void, R> sql(String query, Map<String, KStream<?, ?>> streams, Class<R> type) {
        Map<String, Node> nodes = new TreeMap<>();
        streams.forEach((name, stream) -> nodes.put(name, stream.node));
        return new KStream<>(flow, flow.add(new SqlNode(query, nodes, type)));
    }

    /** All that has been built so far. */
    public Topology build() {
        return new Topology(flow.nodes());
    }

    private <K, V> KStream<K, V> source(String name, SourceNode.Origin origin) {
        return new KStream<>(flow, flow.addSource(new SourceNode(requireNonNull(name, "name"), origin, false)));
    }

    private <K, V> KTable<K, V> table(String name, SourceNode.Origin origin, boolean byTime) {
        Node source = flow.addSource(new SourceNode(requireNonNull(name, "name"), origin, true));
        return new KTable<>(new KStream<>(flow, source), byTime ? KTable.Updates.BY_TIME : KTable.Updates.BY_ARRIVAL);
    }
}
