package dev.braid.internal.file.resume;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** Tells whether part of a file is still what it was. */
public final class Checksums {
    /** What a file that is too short gives, which is no checksum. */
    public static final long TOO_SHORT = -1;

    private static final int BUFFER_BYTES = 256 << 10;
    private static final int PAGE_BYTES = 4096;

    private Checksums() {}

    public static long of(Path path, long from, long to) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            return of(file, from, to);
        }
    }

    public static long of(FileChannel file, long from, long to) throws IOException {
        CRC32C sum = new CRC32C();
        // A direct buffer saves a copy, but is freed late, so the many small sums do without.
        ByteBuffer buffer = to - from > BUFFER_BYTES ? pageAlignedBuffer() : ByteBuffer.allocate((int) (to - from));
        for (long at = from; at < to; at += buffer.limit()) {
            if (file.read(buffer.clear().limit((int) Math.min(buffer.capacity(), to - at)), at) < 0) {
                return TOO_SHORT;
            }
            sum.update(buffer.flip());
        }
        return sum.getValue();
    }

    /**
     * A large allocation starts 16 bytes into a page, and recent AMD processors copy a file's pages to such an address
     * at a quarter of their usual speed.
     */
    private static ByteBuffer pageAlignedBuffer() {
        return ByteBuffer.allocateDirect(BUFFER_BYTES + PAGE_BYTES).alignedSlice(PAGE_BYTES);
    }
}
