package dev.braid.internal.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A growing run of bytes, for one thread at a time. Growing replaces the array, so ask for it after writing. */
public final class ByteOutput {
    private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

    private byte[] bytes;
    private int size;

    public ByteOutput(int capacity) {
        bytes = new byte[capacity];
    }

    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    /** Forgets all but the first {@code length} bytes. */
    public void truncate(int length) {
        size = length;
    }

    /** Adds {@code count} bytes for the caller to fill, and returns where they start. */
    public int claim(int count) {
        int start = size;
        if (count > bytes.length - start) {
            grow(count);
        }
        size = start + count;
        return start;
    }

    public void write(int oneByte) {
        int at = claim(1);
        bytes[at] = (byte) oneByte;
    }

    public void write(byte[] source) {
        write(source, 0, source.length);
    }

    public void write(byte[] source, int from, int to) {
        int at = claim(to - from);
        Words.copyLoosely(source, from, bytes, at, to - from);
    }

    public void writeUtf8(String text) {
        write(text.getBytes(UTF_8));
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** The bytes, read as UTF-8. */
    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }

    private void grow(int count) {
        long needed = (long) size + count;
        if (needed > LARGEST_ARRAY) {
            throw new OutOfMemoryError("a buffer would pass 2 GiB");
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(LARGEST_ARRAY, Math.max(needed, 2L * bytes.length)));
    }
}
