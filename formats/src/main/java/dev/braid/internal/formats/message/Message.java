package dev.braid.internal.formats.message;

import java.util.List;

/** A payload as it arrived, and the values of its source's extra fields, such as parts of its topic. */
public final class Message {
    private final byte[] payload;
    private final List<String> extras;

    /** The message takes over the array. */
    public Message(byte[] payload, List<String> extras) {
        this.payload = payload;
        this.extras = extras;
    }

    public Message(byte[] payload) {
        this(payload, List.of());
    }

    byte[] payload() {
        return payload;
    }

    List<String> extras() {
        return extras;
    }
}
