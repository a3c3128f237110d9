package dev.braid.internal.api.edge;

import dev.braid.internal.api.step.Payload;
import dev.braid.internal.api.step.SinkEncoder;
import dev.braid.internal.core.time.Times;
import dev.braid.row.Row;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What takes the place of a topology's sources and sinks in a test, by the names that the topology gave them. */
public final class Pipes {
    /** A record that was written. The time is {@code Row.NO_TIME} if it has none. */
    public record Written(Supplier<@Nullable Object> key, Supplier<@Nullable Object> value, long timeNanos) {}

    private final Map<String, PipedSource> inputs = new LinkedHashMap<>();
    private final Map<String, Queue<Written>> outputs = new LinkedHashMap<>();

    public PipedSource addInput(String topic, String name, Payload payload, boolean hasOwnTime) {
        PipedSource source = new PipedSource(name, payload, hasOwnTime);
        inputs.put(topic, source);
        return source;
    }

    /** What is written to a topic that the topology also reads comes round again, as it would on a broker. */
    public SinkEncoder.Tap addOutput(String topic, boolean isTopic, Clock clock) {
        Queue<Written> written = outputs.computeIfAbsent(topic, name -> new ArrayDeque<>());
        return (key, value, timeNanos) -> {
            written.add(new Written(key, value, timeNanos));
            PipedSource reader = isTopic ? inputs.get(topic) : null;
            if (reader != null) {
                reader.pipe(
                        key.get(),
                        value.get(),
                        timeNanos == Row.NO_TIME ? clock.millis() : Math.floorDiv(timeNanos, Times.NANOS_PER_MILLI));
            }
        };
    }

    public boolean hasUnread() {
        return inputs.values().stream().anyMatch(PipedSource::hasUnread);
    }

    public PipedSource input(String topic) {
        return find(inputs, topic, "source");
    }

    public Queue<Written> output(String topic) {
        return find(outputs, topic, "sink");
    }

    private static <T> T find(Map<String, T> byName, String name, String role) {
        T found = byName.get(name);
        if (found == null) {
            throw new IllegalArgumentException(
                    "The topology has no " + role + " '" + name + "'. It has: " + byName.keySet() + ".");
        }
        return found;
    }
}
