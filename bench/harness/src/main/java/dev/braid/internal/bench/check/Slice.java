package dev.braid.internal.bench.check;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;

/** Some whole lines of a file, which one thread can read while others read the rest. */
final class Slice extends InputStream {
    private final FileChannel file;
    private final long end;
    private long position;

    private Slice(FileChannel file, long start, long end) {
        this.file = file;
        this.position = start;
        this.end = end;
    }

    /** Each slice ends at the first line end after so many bytes. */
    static List<Slice> cut(FileChannel file, long bytes) throws IOException {
        List<Slice> slices = new ArrayList<>();
        long size = file.size();
        long start = 0;
        while (start < size) {
            Slice rest = new Slice(file, Math.min(start + bytes, size), size);
            rest.skipLine();
            slices.add(new Slice(file, start, rest.position));
            start = rest.position;
        }
        return slices;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (position >= end) {
            return -1;
        }
        int count = file.read(ByteBuffer.wrap(target, offset, (int) Math.min(length, end - position)), position);
        position += Math.max(0, count);
        return count;
    }

    private void skipLine() throws IOException {
        int next = read();
        while (next >= 0 && next != '\n') {
            next = read();
        }
    }
}
