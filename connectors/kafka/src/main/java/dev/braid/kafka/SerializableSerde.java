package dev.braid.kafka;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * A serde that each task of a job on Flink makes for itself. It is for one that is not serializable, and takes
 * arguments or must be configured. Other serdes need no wrapping.
 */
public final class SerializableSerde<T> implements Serde<T>, Serializable {
    private static final long serialVersionUID = 1;

    /** Makes the serde, ready for use. It is sent to the tasks with all that it captures. */
    @FunctionalInterface
    public interface Maker<T> extends Serializable {
        Serde<T> make();
    }

    private Maker<T> maker;
    private transient @Nullable Serde<T> made;

    private SerializableSerde(Maker<T> maker) {
        this.maker = maker;
    }

    public static <T> Serde<T> madeBy(Maker<T> maker) {
        return new SerializableSerde<>(requireNonNull(maker, "maker"));
    }

    /** Each task configures its own in the same way. */
    @Override
    public synchronized void configure(Map<String, ?> settings, boolean isKey) {
        made().configure(settings, isKey);
        Maker<T> earlier = maker;
        Map<String, ?> copy = new HashMap<>(settings);
        maker = () -> {
            Serde<T> serde = earlier.make();
            serde.configure(copy, isKey);
            return serde;
        };
    }

    @Override
    public Serializer<T> serializer() {
        return made().serializer();
    }

    @Override
    public Deserializer<T> deserializer() {
        return made().deserializer();
    }

    @Override
    public synchronized void close() {
        if (made != null) {
            made.close();
        }
    }

    private synchronized Serde<T> made() {
        if (made == null) {
            made = maker.make();
        }
        return made;
    }
}
