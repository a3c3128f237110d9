package dev.braid.internal.formats.read;

import java.util.Arrays;

/**
 * Whole records, in an array that belongs to the block and has {@link #PADDING} spare bytes after them, so that a
 * scanner may read a word at a time up to their end.
 */
public final class Block {
    public static final int PADDING = 24;

    /** How a block relates to the record-size limit. */
    public enum Fit {
        WHOLE,
        /** Only the start of one record; the rest was skipped. */
        START_ONLY,
        /** The first line of a record whose end was not found within the limit. Reading goes on at the next line. */
        FIRST_LINE_ONLY
    }

    private static final int LARGE_BYTES = 2 << 20;
    private static final byte[] RELEASED = {};

    private byte[] bytes;
    private final int from;
    private final int to;
    private final long line;
    private final Fit fit;

    Block(byte[] bytes, int from, int to, long line, Fit fit) {
        this.bytes = bytes;
        this.from = from;
        this.to = to;
        this.line = line;
        this.fit = fit;
    }

    /** A padded copy of some lines, with a line feed after the last. */
    public static Block copyOf(byte[] lines) {
        byte[] bytes = Arrays.copyOf(lines, lines.length + 1 + PADDING);
        bytes[lines.length] = '\n';
        return new Block(bytes, 0, lines.length + 1, 1, Fit.WHOLE);
    }

    public byte[] bytes() {
        return bytes;
    }

    public int from() {
        return from;
    }

    public int to() {
        return to;
    }

    /** The number of the line at {@link #from}. */
    public long line() {
        return line;
    }

    public Fit fit() {
        return fit;
    }

    /** The rest of the block, which takes over its array. */
    public Block startingAt(int start, long startLine) {
        return new Block(bytes, start, to, startLine, fit);
    }

    /** The start of the block, which takes over its array. */
    public Block endingAt(int end) {
        return new Block(bytes, from, end, line, fit);
    }

    /** Only a record of some MiB makes it so. */
    public boolean isLarge() {
        return bytes.length > LARGE_BYTES;
    }

    /** Gives the array back for reuse. */
    public void release() {
        InputBuffer.recycle(bytes);
        // The block's chunk lives on until the job has taken its records.
        bytes = RELEASED;
    }
}
