package dev.braid.internal.bench.check;

import java.math.BigDecimal;

/** Hashes of values, fields and rows. They work on characters in place, since an answer may have millions of rows. */
final class Hashes {
    private static final long TEXT = 1;
    private static final long NUMBER = 2;
    private static final long BOOLEAN = 3;
    private static final long ODD_MULTIPLIER = 0x9e3779b97f4a7c15L;

    private Hashes() {}

    static long text(char[] characters, int start, int end) {
        return characters(TEXT, characters, start, end);
    }

    static long truth(boolean value) {
        return mix(mix(BOOLEAN) + (value ? 1 : 0));
    }

    /** Takes a number as JSON spells it, and gives all spellings of a value the same hash. */
    static long number(char[] characters, int start, int end) {
        boolean fraction = false;
        for (int i = start; i < end; i++) {
            if (characters[i] == 'e' || characters[i] == 'E') {
                char[] plain = new BigDecimal(characters, start, end - start)
                        .toPlainString()
                        .toCharArray();
                return number(plain, 0, plain.length);
            }
            fraction |= characters[i] == '.';
        }
        int last = end - 1;
        while (fraction && characters[last] == '0') {
            last--;
        }
        if (characters[last] == '.') {
            last--;
        }
        boolean negativeZero = last == start + 1 && characters[start] == '-' && characters[last] == '0';
        return characters(NUMBER, characters, negativeZero ? last : start, last + 1);
    }

    static long field(String name, long value) {
        return mix(value + mix(name.hashCode()));
    }

    /** Takes the sum of the fields' hashes. Unless it is mixed again, values could move between rows unnoticed. */
    static long row(long fields) {
        return mix(fields + 1);
    }

    private static long characters(long kind, char[] characters, int start, int end) {
        long hash = mix(kind);
        for (int i = start; i < end; i++) {
            hash = Long.rotateLeft((hash + characters[i]) * ODD_MULTIPLIER, 29);
        }
        return mix(hash);
    }

    /** The finalizer of SplitMix64: each bit of the input affects every bit of the result. */
    private static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }
}
