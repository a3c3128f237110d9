package dev.braid.internal.formats.message;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A payload as it arrived, and the values of its source's extra fields and then of its metadata. */
public final class Message {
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

    List<? extends @Nullable Object> extras() {
        return extras;
    }
}
