package dev.braid.internal.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.bytes.ByteOutput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/**
 * Gives text as UTF-8. Unlike a {@link java.io.Reader}, it never waits while it has something to give, and what is
 * invalid stays invalid, so that only its own record is malformed.
 */
final class TranscodedStream extends InputStream {
    private static final int BUFFER_SIZE = 16 << 10;
    private static final int NEVER_IN_UTF_8 = 0xFF;

    private final InputStream stream;
    private final @Nullable CharsetDecoder decoder;
    private final @Nullable ByteTable table;
    private final boolean returnsEndLines;
    private final ByteBuffer undecoded = ByteBuffer.allocate(BUFFER_SIZE);
    private final CharBuffer characters = CharBuffer.allocate(BUFFER_SIZE);
    private final ByteOutput ready = new ByteOutput(BUFFER_SIZE);
    private int given;
    private boolean followsReturn;
    private boolean atEnd;

    /** If {@code returnsEndLines}, each carriage return becomes a line feed, and any line feed after it is dropped. */
    TranscodedStream(InputStream stream, Charset charset, boolean returnsEndLines) {
        this.stream = stream;
        this.decoder = charset.equals(UTF_8) ? null : charset.newDecoder();
        this.table = ByteTable.of(charset, (byte) NEVER_IN_UTF_8);
        this.returnsEndLines = returnsEndLines;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        while (given == ready.size()) {
            if (atEnd) {
                return -1;
            }
            readMore();
        }
        int count = Math.min(length, ready.size() - given);
        System.arraycopy(ready.array(), given, target, offset, count);
        given += count;
        return count;
    }

    @Override
    public int available() throws IOException {
        // What has come may be half a character, or a line feed that is dropped.
        while (given == ready.size() && !atEnd && stream.available() > 0) {
            readMore();
        }
        return ready.size() - given;
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }

    private void readMore() throws IOException {
        int count = stream.read(undecoded.array(), undecoded.position(), undecoded.remaining());
        atEnd = count < 0;
        given = 0;
        ready.truncate(0);
        if (decoder == null) {
            ready.write(undecoded.array(), 0, Math.max(count, 0));
        } else if (table != null) {
            table.transcode(undecoded.array(), Math.max(count, 0), ready);
        } else {
            undecoded.position(undecoded.position() + Math.max(count, 0)).flip();
            decode(decoder);
            undecoded.compact();
        }
        if (returnsEndLines) {
            replaceReturns();
        }
    }

    private void decode(CharsetDecoder from) {
        CoderResult result;
        do {
            characters.clear();
            result = from.decode(undecoded, characters, atEnd);
            ready.writeUtf8(new String(characters.array(), 0, characters.position()));
            if (result.isError()) {
                ready.write(NEVER_IN_UTF_8);
                undecoded.position(undecoded.position() + result.length());
            }
        } while (!result.isUnderflow());
    }

    private void replaceReturns() {
        byte[] bytes = ready.array();
        int size = 0;
        for (int at = 0; at < ready.size(); at++) {
            byte unit = bytes[at];
            if (unit != '\n' || !followsReturn) {
                bytes[size++] = unit == '\r' ? (byte) '\n' : unit;
            }
            followsReturn = unit == '\r';
        }
        ready.truncate(size);
    }
}
