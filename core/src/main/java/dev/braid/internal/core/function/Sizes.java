package dev.braid.internal.core.function;

import dev.braid.internal.core.value.ValueException;
import java.math.BigInteger;

/** Bounds the results that can be far larger than their arguments, so that one record cannot fill the heap. */
final class Sizes {
    private static final long MOST_ELEMENTS = 100_000;
    private static final long MOST_ADDED_CHARACTERS = 10_000_000;

    private Sizes() {}

    static int elements(BigInteger count) {
        if (count.compareTo(BigInteger.valueOf(MOST_ELEMENTS)) > 0) {
            throw new ValueException("the array would have " + count + " elements, and the most is " + MOST_ELEMENTS);
        }
        return count.intValue();
    }

    static void checkAddedCharacters(long count) {
        if (count > MOST_ADDED_CHARACTERS) {
            throw new ValueException("the text would grow by more than " + MOST_ADDED_CHARACTERS + " characters");
        }
    }
}
