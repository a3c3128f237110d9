package dev.braid.internal.core.function;

import dev.braid.internal.core.value.ValueException;

/**
 * Bounds the work of matching one text against a pattern, which can be far more than their lengths suggest. It counts and
 * does not time, so that the same record fails on every machine.
 */
final class Steps {
    private static final long FOR_ANY_TEXT = 50_000_000;
    private static final long FOR_EACH_CHARACTER = 100;

    private final String patternKind;
    private long left;

    Steps(String patternKind, long characters) {
        this.patternKind = patternKind;
        this.left = FOR_ANY_TEXT + FOR_EACH_CHARACTER * characters;
    }

    void take(long count) {
        left -= count;
        if (left < 0) {
            throw new ValueException("the " + patternKind + " takes too many steps on this text");
        }
    }
}
