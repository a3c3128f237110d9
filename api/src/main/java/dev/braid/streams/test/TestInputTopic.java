package dev.braid.streams.test;

import dev.braid.internal.api.edge.PipedSource;
import dev.braid.internal.api.run.Stepper;
import dev.braid.streams.KeyValue;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pipes records into one source, in order, as one partition. It keeps none. A record's timestamp is by default the wall
 * clock's time; a source that takes its key or time from the value does so here too.
 */
public final class TestInputTopic<K, V> {
    private final Stepper stepper;
    private final PipedSource source;

    TestInputTopic(Stepper stepper, PipedSource source) {
        this.stepper = stepper;
        this.source = source;
    }

    /** Pipes a value with a null key. */
    public void pipeInput(@Nullable V value) {
        pipeInput(null, value, stepper.now());
    }

    public void pipeInput(@Nullable K key, @Nullable V value) {
        pipeInput(key, value, stepper.now());
    }

    public void pipeInput(@Nullable K key, @Nullable V value, long timestampMillis) {
        pipeInput(key, value, Instant.ofEpochMilli(timestampMillis));
    }

    public void pipeInput(@Nullable K key, @Nullable V value, Instant timestamp) {
        stepper.at(timestamp, () -> source.pipe(key, value, timestamp.toEpochMilli()));
    }

    public void pipeKeyValueList(List<KeyValue<K, V>> records) {
        records.forEach(record -> pipeInput(record.key, record.value));
    }

    public void pipeValueList(List<V> values) {
        values.forEach(this::pipeInput);
    }

    /** Pipes a message as it stands, such as one that is malformed. For a source of fields, the value is JSON. */
    public void pipeBytes(byte @Nullable [] key, byte @Nullable [] value) {
        stepper.at(
                stepper.now(), () -> source.pipeBytes(key, value, stepper.now().toEpochMilli()));
    }
}
