package dev.braid.internal.formats.read;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.pool.Pool;
import dev.braid.internal.formats.text.ByteSearch;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of an input that have been read and not yet handed on. They start at index 0, have no byte order mark, and
 * at the end of the input always end with a line feed.
 */
public final class InputBuffer implements AutoCloseable {
    private static final int BLOCK_BYTES = 256 << 10;
    private static final int LOOK_BYTES = 16 << 10;
    private static final Pool<byte[]> ARRAYS = new Pool<>();

    private final Input input;
    private final InputStream stream;
    private final int usualCapacity;
    private final long skippedLines;
    private byte[] bytes;
    private int size;
    private long line = 1;
    private boolean started;
    private boolean atEnd;
    private @Nullable IOException failure;

    public InputBuffer(Input input, Input.Purpose purpose) {
        this(input, purpose, 1);
    }

    /** Passes over what comes before {@code firstLine}. */
    public InputBuffer(Input input, Input.Purpose purpose, long firstLine) {
        this.input = input;
        skippedLines = Math.max(input.skippedLines(), firstLine - 1);
        try {
            stream = input.open(purpose);
        } catch (IOException e) {
            throw unreadable(e);
        }
        int wanted = purpose == Input.Purpose.READ ? BLOCK_BYTES : LOOK_BYTES;
        long expected = input.expectedSize();
        usualCapacity = expected < 0 ? wanted : (int) Math.min(wanted, Math.max(expected + 1, 1024));
        bytes = allocate(usualCapacity);
    }

    /** The array, which {@link #fill} and {@link #take} may replace. */
    public byte[] bytes() {
        return bytes;
    }

    public int size() {
        return size;
    }

    /** The number of the line at index 0. */
    public long line() {
        return line;
    }

    /** Whether nothing follows what is in the buffer. */
    public boolean atEnd() {
        return atEnd;
    }

    /** Whether the next {@link #fill} will throw. */
    public boolean hasFailed() {
        return failure != null;
    }

    /**
     * Reads more. A finite input fills the buffer, so where it is cut depends on its contents alone. A failure is thrown
     * by the call after the one that met it, so that the records before it are not lost.
     */
    public void fill() {
        fillUpTo(Integer.MAX_VALUE);
    }

    /** The same, where so many bytes show that a record is too large, and so the buffer need not grow past them. */
    public void fillUpTo(int enough) {
        if (failure != null) {
            throw unreadable(failure);
        }
        if (size >= capacity()) {
            int grown = size < enough && size > enough / 3 ? enough : 2 * size;
            bytes = Arrays.copyOf(bytes, grown + Block.PADDING);
        }
        try {
            do {
                int count = stream.read(bytes, size, capacity() - size);
                atEnd = count < 0;
                size += Math.max(count, 0);
            } while (!atEnd && size < capacity() && wantsMore());
        } catch (IOException e) {
            failure = e;
        }
        if (!started) {
            started = true;
            discard(Signatures.textStart(input.name(), bytes, size));
        }
        if (atEnd && size > 0 && bytes[size - 1] != '\n') {
            bytes[size++] = '\n';
        }
        skipStart();
    }

    /** Hands on the first {@code count} bytes. */
    public Block take(int count, Block.Fit fit) {
        if (count < capacity() / 8) {
            // A trickle of live records must not hold a large array each.
            Block copy = new Block(Arrays.copyOf(bytes, count + Block.PADDING), 0, count, line, fit);
            discard(count);
            return copy;
        }
        Block block = new Block(bytes, 0, count, line, fit);
        moveRest(count, allocate(Math.max(atEnd ? 0 : usualCapacity, size - count)));
        return block;
    }

    /** Lends the first {@code count} bytes until the buffer changes. The block must not be released. */
    public Block peek(int count) {
        return new Block(bytes, 0, count, line, Block.Fit.WHOLE);
    }

    /** Forgets the first {@code count} bytes. */
    public void discard(int count) {
        moveRest(count, bytes);
    }

    @Override
    public void close() {
        if (atEnd && size == 0) {
            // The chunks that wait for the job refer to their reader, and a large record may have grown the array.
            bytes = new byte[Block.PADDING];
        }
        try {
            stream.close();
        } catch (IOException ignored) {
            // Nothing was written, so nothing can be lost.
        }
    }

    static void recycle(byte[] array) {
        if (array.length == BLOCK_BYTES + Block.PADDING) {
            ARRAYS.give(array);
        }
    }

    private static byte[] allocate(int capacity) {
        byte[] recycled = capacity == BLOCK_BYTES ? ARRAYS.take() : null;
        return recycled != null ? recycled : new byte[capacity + Block.PADDING];
    }

    private void skipStart() {
        int end = 0;
        for (long skipped = line - 1; skipped < skippedLines && end < size; skipped++) {
            int lineFeed = ByteSearch.indexOf(bytes, end, size, '\n');
            end = lineFeed < 0 ? size : lineFeed + 1;
        }
        if (end > 0) {
            discard(end);
        }
    }

    private void moveRest(int from, byte[] target) {
        line += ByteSearch.countLineFeeds(bytes, 0, from);
        size -= from;
        System.arraycopy(bytes, from, target, 0, size);
        bytes = target;
    }

    private int capacity() {
        return bytes.length - Block.PADDING;
    }

    private boolean wantsMore() throws IOException {
        boolean signatureMayFollow = !started && size < Signatures.LENGTH && (size == 0 || bytes[size - 1] != '\n');
        return !input.isLive() || signatureMayFollow || stream.available() > 0;
    }

    private BraidException unreadable(IOException cause) {
        String where = line > 1 ? " past line " + (line - 1) : "";
        return new BraidException(
                        ErrorCode.INPUT_UNREADABLE,
                        "'" + input.name() + "' cannot be read" + where + ": " + cause.getMessage() + ".",
                        "Check the file, or get a new copy of it.")
                .causedBy(cause);
    }
}
