package dev.braid.internal.formats.write;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.formats.pool.Pool;

/** Lends the buffers that rows are encoded into. */
public final class OutputBuffers {
    private static final int LARGEST_KEPT = 4 << 20;

    private final Pool<ByteOutput> idle = new Pool<>();

    /** An empty buffer, which if it is new has room for about this many bytes. */
    public ByteOutput take(int expectedBytes) {
        ByteOutput buffer = idle.take();
        return buffer != null ? buffer : new ByteOutput(Math.max(expectedBytes, 256));
    }

    public void give(ByteOutput buffer) {
        if (buffer.array().length <= LARGEST_KEPT) {
            buffer.truncate(0);
            idle.give(buffer);
        }
    }
}
