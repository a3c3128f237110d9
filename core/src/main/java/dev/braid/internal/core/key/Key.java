package dev.braid.internal.core.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.bytes.Words;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key as bytes that are equal exactly when the values are. A number is its shortest plain spelling and a text is its
 * NFC form, which is why {@code 42}, {@code 42.0} and {@code "42"} are one key.
 *
 * <p>A key may share its row's array, and is then lent for as long as the row is.
 */
public final class Key {
    /** The one key of a step that has none. */
    public static final Key EMPTY = new Key(new byte[0], 0, 0);

    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final byte[] bytes;
    private final int from;
    private final int to;
    private final int hash;

    public Key(byte[] bytes, int from, int to) {
        this(bytes, from, to, hash(bytes, from, to));
    }

    /** For a store that kept the {@link #hashCode} with the bytes. */
    public Key(byte[] bytes, int from, int to, int hash) {
        this.bytes = bytes;
        this.from = from;
        this.to = to;
        this.hash = hash;
    }

    /** The key of these values, in which null is a value like any other. */
    public static Key of(List<? extends @Nullable Object> parts) {
        ByteOutput out = new ByteOutput(32);
        for (int part = 0; part < parts.size(); part++) {
            if (part > 0) {
                KeyBytes.separate(out);
            }
            KeyBytes.write(parts.get(part), out);
        }
        return new Key(out.array(), 0, out.size());
    }

    /** The array that holds the key, starting at {@link #from}. */
    public byte[] bytes() {
        return bytes;
    }

    public int from() {
        return from;
    }

    public int length() {
        return to - from;
    }

    public void copyTo(byte[] target, int at) {
        System.arraycopy(bytes, from, target, at, to - from);
    }

    public boolean matches(byte[] other, int otherFrom, int otherTo) {
        return otherTo - otherFrom == to - from && isAt(other, otherFrom);
    }

    /** Whether the key's bytes stand at this place. */
    public boolean isAt(byte[] other, int at) {
        return Words.compare(bytes, from, other, at, to - from) == 0;
    }

    /** A key with an array of its own, which may be kept. */
    public Key copy() {
        return new Key(Arrays.copyOfRange(bytes, from, to), 0, to - from, hash);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key key && hash == key.hash && matches(key.bytes, key.from, key.to);
    }

    @Override
    public String toString() {
        return new String(bytes, from, to - from, UTF_8);
    }

    /** The {@link #hashCode} that a key of these bytes has. */
    public static int hash(byte[] bytes, int from, int to) {
        long hash = (long) to - from;
        long last = 0;
        if (to - from >= Long.BYTES) {
            hash = to - from == Long.BYTES ? hash : mix(hash, Words.getLong(bytes, from));
            for (int at = from + Long.BYTES; at < to - Long.BYTES; at += Long.BYTES) {
                hash = mix(hash, Words.getLong(bytes, at));
            }
            last = Words.getLong(bytes, to - Long.BYTES);
        } else if (from < to && from <= bytes.length - Long.BYTES) {
            last = Long.reverseBytes(Words.getLong(bytes, from)) >>> (Long.SIZE - Byte.SIZE * (to - from));
        } else {
            for (int at = from; at < to; at++) {
                last = (last << Byte.SIZE) | (bytes[at] & 0xFF);
            }
        }
        return (int) ((mix(hash, last) * MIXER) >>> Integer.SIZE);
    }

    private static long mix(long hash, long word) {
        long product = (hash ^ word) * MIXER;
        return product ^ (product >>> Integer.SIZE);
    }
}
