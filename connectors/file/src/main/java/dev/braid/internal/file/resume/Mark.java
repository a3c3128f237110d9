package dev.braid.internal.file.resume;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * How long an output was at a checkpoint.
 *
 * @param tail the checksum of its last bytes, so that nobody else's file of that name is ever cut
 */
public record Mark(long length, long tail) {
    public static final Mark EMPTY = new Mark(0, 0);
    private static final int TAIL_BYTES = 4096;

    public static Mark of(FileChannel file, long length) throws IOException {
        return new Mark(length, Checksums.of(file, Math.max(0, length - TAIL_BYTES), length));
    }

    public static Mark restore(StateReader in) {
        return new Mark(in.readLong(), in.readLong());
    }

    public void save(StateWriter out) {
        out.writeLong(length);
        out.writeLong(tail);
    }

    /** Whether the file still has what was written up to here. */
    public boolean isIn(Path path) throws IOException {
        if (length == 0 || !Files.isRegularFile(path)) {
            return length == 0;
        }
        try (FileChannel file = FileChannel.open(path)) {
            return tail != Checksums.TOO_SHORT && of(file, length).equals(this);
        }
    }

    /** Where the file's last whole line ends, if that is past this mark; else the mark's own length. */
    public long endOfWholeLines(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            return length;
        }
        try (FileChannel file = FileChannel.open(path)) {
            ByteBuffer block = ByteBuffer.allocate(TAIL_BYTES);
            for (long end = file.size(); end > length; end -= block.capacity()) {
                long start = Math.max(length, end - block.capacity());
                for (int at = file.read(block.clear().limit((int) (end - start)), start); at > 0; at--) {
                    if (block.get(at - 1) == '\n') {
                        return start + at;
                    }
                }
            }
            return length;
        }
    }
}
