package dev.braid.internal.file;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Unpacks gzip, and words its failures plainly. The JDK's stream stops in silence when what follows one member is not
 * the whole header of another, which would lose the rest of a damaged file, so this one checks how the file ends.
 */
final class Gunzip extends GZIPInputStream {
    private final Tail tail;

    private Gunzip(Tail tail) throws IOException {
        super(tail, 64 << 10);
        this.tail = tail;
    }

    /** Takes over the stream, and closes it on failure. An empty one holds nothing. */
    static InputStream open(InputStream packed) throws IOException {
        Tail tail = new Tail(packed);
        try {
            return tail.available() == 0 ? tail : new Gunzip(tail);
        } catch (ZipException | EOFException e) {
            packed.close();
            throw new IOException("its name ends in .gz, but it is not gzip data", e);
        }
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count;
        try {
            count = super.read(target, offset, length);
        } catch (EOFException e) {
            throw new IOException("the compressed data is cut short", e);
        } catch (ZipException e) {
            throw new IOException("the compressed data is damaged", e);
        }
        // A member ends with the size of its contents. Zeros after it are padding, as gzip itself allows.
        if (count < 0
                && (tail.available() > 0 || (tail.lastWord != (int) inf.getBytesWritten() && tail.lastWord != 0))) {
            throw new IOException("the compressed data is damaged or cut short");
        }
        return count;
    }

    /** Remembers the last four bytes that were read, and knows for certain whether more follow. */
    private static final class Tail extends PushbackInputStream {
        private int lastWord;

        Tail(InputStream packed) {
            super(packed);
        }

        @Override
        public int read() throws IOException {
            int next = super.read();
            if (next >= 0) {
                remember(next);
            }
            return next;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = super.read(target, offset, length);
            for (int index = Math.max(0, count - Integer.BYTES); index < count; index++) {
                remember(target[offset + index]);
            }
            return count;
        }

        /** Waits for the answer, since the JDK takes "none yet" from a pipe to mean that no member follows. */
        @Override
        public int available() throws IOException {
            int next = super.read();
            if (next < 0) {
                return 0;
            }
            unread(next);
            return 1;
        }

        private void remember(int next) {
            lastWord = lastWord >>> Byte.SIZE | next << 24;
        }
    }
}
