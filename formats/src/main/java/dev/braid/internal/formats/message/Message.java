package dev.braid.internal.formats.message;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A payload as it arrived, and the values of its source's extra fields and then of its metadata. */
public final class Message {
    private static final int NO_VALUE = 0;
    private static final int NUMBER = 1;
    private static final int TEXT = 2;

    private final byte[] payload;
    private final List<? extends @Nullable Object> extras;

    /** The message takes over the array. */
    public Message(byte[] payload, List<? extends @Nullable Object> extras) {
        this.payload = payload;
        this.extras = extras;
    }

    public Message(byte[] payload) {
        this(payload, List.of());
    }

    /** The array itself, which must not be changed. */
    public byte[] payload() {
        return payload;
    }

    /** Writes the payload and the last so many values, each of which is a text, a long or null. */
    public void save(StateWriter out, int metadataCount) {
        out.writeBytes(payload);
        for (Object value : extras.subList(extras.size() - metadataCount, extras.size())) {
            if (value == null) {
                out.writeLong(NO_VALUE);
            } else if (value instanceof Long number) {
                out.writeLong(NUMBER);
                out.writeLong(number);
            } else {
                out.writeLong(TEXT);
                out.writeText((String) value);
            }
        }
    }

    /** The function puts the values of any extra fields before the metadata that was saved. */
    public static Message restore(
            StateReader in, int metadataCount, UnaryOperator<List<@Nullable Object>> withExtraFields) {
        byte[] payload = in.readBytes();
        List<@Nullable Object> metadata = new ArrayList<>(metadataCount);
        while (metadata.size() < metadataCount) {
            switch (in.readInt()) {
                case NO_VALUE -> metadata.add(null);
                case NUMBER -> metadata.add(in.readLong());
                case TEXT -> metadata.add(in.readText());
                default -> throw StateReader.damaged("a message has a value of no known kind");
            }
        }
        return new Message(payload, withExtraFields.apply(metadata));
    }

    List<? extends @Nullable Object> extras() {
        return extras;
    }
}
