package dev.braid.streams;

import static dev.braid.internal.api.record.Untyped.cast;
import static java.util.Objects.requireNonNull;

import dev.braid.internal.api.node.SinkNode;
import dev.braid.internal.api.step.SinkEncoder;
import dev.braid.typed.Codec;
import dev.braid.typed.Producing;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * A sink: a file, a collection or any connector. It writes each stream's values in their order, and keeps only a batch
 * of them. It never changes: each method gives a new one.
 *
 * <p>A value's fields are found by Jackson's rules. One that has none, such as a number, is the field {@code value}.
 */
public final class To<V> {
    private final Map<String, String> properties;
    private final SinkEncoder.Form form;

    private To(Map<String, String> properties, SinkEncoder.Form form) {
        this.properties = properties;
        this.form = form;
    }

    /** A file, in the format that its extension names. It is emptied when the job starts. */
    public static To<Object> file(Path path) {
        return connector("file").with("PATH", path.toString());
    }

    /** The connector of this {@code TYPE}, whose artifact must be on the class path. */
    public static To<Object> connector(String connectorType) {
        return new To<>(Map.of("TYPE", connectorType), new SinkEncoder.Form.Fields());
    }

    /** A connector of messages, such as {@code mqtt}, whose payloads a codec encodes. */
    public static <V> To<V> connector(String connectorType, Codec<V> codec) {
        Producing.Choice<Object> values = new Producing.Choice<>(cast(requireNonNull(codec, "codec")), false);
        return new To<>(Map.of("TYPE", connectorType, "FORMAT", "binary"), new SinkEncoder.Form.Bytes(null, values));
    }

    /** Adds each value to a collection, on the job's thread. Unless it is thread-safe, read it once the job has ended. A job on Flink refuses it. */
    public static <V> To<V> collection(Collection<V> values) {
        requireNonNull(values, "values");
        return new To<>(Map.of(), new SinkEncoder.Form.Handed((key, value) -> values.add(cast(value)), true));
    }

    /** Sets a connector's property, as a script's {@code WITH} list does. One that it lacks is refused. */
    public To<V> with(String property, String value) {
        if (form instanceof SinkEncoder.Form.Handed) {
            throw new IllegalArgumentException("A collection has no properties.");
        }
        Map<String, String> more = new HashMap<>(properties);
        more.put(property.toUpperCase(Locale.ROOT), requireNonNull(value, "value"));
        return new To<>(more, form);
    }

    SinkNode.Destination destination() {
        return new SinkNode.Described(properties, form);
    }
}
