package dev.braid.typed;

import org.jspecify.annotations.Nullable;

/** One message's headers, as bytes that only their connector understands. Null stands for none. */
public final class OpaqueHeaders {
    private byte @Nullable [] bytes;

    public OpaqueHeaders(byte @Nullable [] bytes) {
        this.bytes = bytes;
    }

    public byte @Nullable [] bytes() {
        return bytes;
    }

    public void replace(byte @Nullable [] changed) {
        bytes = changed;
    }
}
