package dev.braid.internal.formats.json;

import dev.braid.internal.core.bytes.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One way in which records spell a name, from its opening quote to its colon, and what came after it last time. */
final class FieldName {
    private static final int QUICK_BYTES = 2 * Long.BYTES;

    /** Where its value goes: see {@link FieldTargets}. */
    final int[] targets;

    /** Null if it has more than one target. */
    final FoundValues.@Nullable Place place;

    final int length;

    @Nullable
    FieldName successor;

    private final byte[] spelling;
    private final long firstWord;
    private final long secondWord;
    private final long firstMask;
    private final long secondMask;

    FieldName(byte[] spelling, int[] targets, FoundValues.@Nullable Place place) {
        this.place = place;
        this.spelling = spelling;
        this.targets = targets;
        length = spelling.length;
        byte[] padded = Arrays.copyOf(spelling, QUICK_BYTES);
        firstWord = Words.getLong(padded, 0);
        secondWord = Words.getLong(padded, Long.BYTES);
        firstMask = mask(length);
        secondMask = mask(length - Long.BYTES);
    }

    boolean isAt(byte[] bytes, int at) {
        long first = (Words.getLong(bytes, at) & firstMask) ^ firstWord;
        long second = (Words.getLong(bytes, at + Long.BYTES) & secondMask) ^ secondWord;
        return (first | second) == 0 && (length <= QUICK_BYTES || isWhollyAt(bytes, at));
    }

    private boolean isWhollyAt(byte[] bytes, int at) {
        return length <= bytes.length - at && Arrays.equals(spelling, 0, length, bytes, at, at + length);
    }

    private static long mask(int byteCount) {
        return byteCount >= Long.BYTES ? -1 : (1L << (Byte.SIZE * Math.max(byteCount, 0))) - 1;
    }
}
