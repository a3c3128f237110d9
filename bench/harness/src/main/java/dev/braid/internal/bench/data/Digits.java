package dev.braid.internal.bench.data;

/** Number formats for the generators, for which {@link String#format} is too slow. */
final class Digits {
    private Digits() {}

    static String padded(int value, int width) {
        String digits = Integer.toString(value);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    /** Gives 1250 as 12.50. */
    static String money(int cents) {
        return cents / 100 + "." + padded(cents % 100, 2);
    }

    /** Gives 1250 as 12.5 and 1200 as 12.0, as JSON writers do for floating-point numbers. */
    static String shortest(int hundredths) {
        return hundredths % 10 == 0 ? hundredths / 100 + "." + hundredths % 100 / 10 : money(hundredths);
    }
}
