package dev.braid.internal.api.node;

import dev.braid.connector.Endpoint;
import dev.braid.internal.core.plan.Scan;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What planning has learned by opening a job's sources and sinks. The tasks of a cluster plan from the client's, so
 * that they open nothing, and get its plan although they have other working folders or a file has changed since.
 */
final class Survey implements Serializable {
    private static final long serialVersionUID = 1;

    /** A pipe's scan may be live when the source that it stands for is not. */
    record OfSource(Scan scan, boolean live) {}

    record OfSink(Endpoint endpoint, List<String> carriedMetadata) {}

    private final Map<Node, OfSource> sources = new HashMap<>();
    private final Map<Node, OfSink> sinks = new HashMap<>();

    OfSource ofSource(SourceNode source, Supplier<OfSource> look) {
        return sources.computeIfAbsent(source, unknown -> look.get());
    }

    OfSink ofSink(SinkNode sink, Supplier<OfSink> look) {
        return sinks.computeIfAbsent(sink, unknown -> look.get());
    }
}
