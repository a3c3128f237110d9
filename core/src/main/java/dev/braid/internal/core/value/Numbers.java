package dev.braid.internal.core.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads, spells and compares numbers without losing digits. */
public final class Numbers {
    /** Writing out 1e999999999 would take gigabytes, so past this many zeros an exponent stays one. */
    private static final int MOST_ZEROS = 1000;

    /** A record may hold millions, with which one step of arithmetic would take minutes. */
    private static final int MOST_DIGITS = 10_000;

    private static final int DIGITS_THAT_FIT_A_LONG = 18;

    private Numbers() {}

    /** Reads a number that is known to follow JSON's grammar. One that is too large to hold stays text, and loses nothing. */
    public static Object read(byte[] bytes, int from, int to) {
        boolean negative = bytes[from] == '-';
        int first = negative ? from + 1 : from;
        if (to - first > MOST_DIGITS) {
            return new String(bytes, from, to - from, US_ASCII);
        }
        if (to - first > DIGITS_THAT_FIT_A_LONG) {
            return readLongSpelling(new String(bytes, from, to - from, US_ASCII));
        }
        long digits = 0;
        int scale = 0;
        for (int at = first; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = digits * 10 + digit;
            } else if (bytes[at] == '.') {
                scale = to - at - 1;
            } else {
                return readLongSpelling(new String(bytes, from, to - from, US_ASCII));
            }
        }
        long signed = negative ? -digits : digits;
        if (scale == 0) {
            return signed;
        }
        return BigDecimal.valueOf(signed, scale);
    }

    /** The number that a text spells, such as {@code " +007.50"} or {@code "1e3"}; null if it spells none, or one that is too long. */
    public static @Nullable Number spelledBy(String text) {
        String bare = text.strip();
        return bare.length() <= MOST_DIGITS && isNumeral(bare) ? (Number) readLongSpelling(bare) : null;
    }

    private static boolean isNumeral(String text) {
        int start = skipSign(text, 0);
        int at = skipDigits(text, start);
        int digits = at - start;
        if (at < text.length() && text.charAt(at) == '.') {
            int end = skipDigits(text, at + 1);
            digits += end - at - 1;
            at = end;
        }
        if (digits > 0 && at < text.length() && Character.toLowerCase(text.charAt(at)) == 'e') {
            int exponent = skipSign(text, at + 1);
            at = skipDigits(text, exponent);
            // An id such as 12e4567890123 is not a number that anything could hold.
            if (at == exponent || at - exponent > 3) {
                return false;
            }
        }
        return digits > 0 && at == text.length();
    }

    private static int skipSign(String text, int at) {
        return at < text.length() && (text.charAt(at) == '-' || text.charAt(at) == '+') ? at + 1 : at;
    }

    private static int skipDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }

    private static Object readLongSpelling(String text) {
        try {
            // The JDK's parser takes time that grows with the square of the length.
            return narrow(text.length() < 500 ? new BigDecimal(text) : NumberInput.parseBigDecimal(text, true));
        } catch (NumberFormatException exponentIsTooLarge) {
            return text;
        }
    }

    /** A {@code Long} if the decimal has no fraction digits and fits one; else itself. */
    public static Number narrow(BigDecimal decimal) {
        if (decimal.scale() == 0 && decimal.unscaledValue().bitLength() < Long.SIZE) {
            return decimal.longValue();
        }
        return decimal;
    }

    /** The same value as a decimal. A double counts as its shortest spelling, so 0.1 is one tenth. */
    public static BigDecimal decimal(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        if (number instanceof Double inexact) {
            // Double.toString is not always the shortest before JDK 19, and answers must not depend on the JDK.
            return new BigDecimal(NumberOutput.toString(inexact, true)).stripTrailingZeros();
        }
        return BigDecimal.valueOf(number.longValue());
    }

    /** As {@link #decimal}, for arithmetic, whose cost grows with the exponent and the digits. */
    public static BigDecimal workable(Number number) {
        BigDecimal decimal = decimal(number);
        if (decimal.precision() > MOST_DIGITS) {
            throw new ValueException("a number of more than 10,000 digits is too long to work with");
        }
        if (isExtreme(decimal)) {
            throw new ValueException(
                    "the number " + Values.shorten(decimal.toString()) + " is too large or small to work with");
        }
        return decimal;
    }

    /** Whether {@link #workable} accepts the number. */
    public static boolean isWorkable(Number number) {
        return !(number instanceof BigDecimal decimal && (isExtreme(decimal) || decimal.precision() > MOST_DIGITS));
    }

    private static boolean isExtreme(BigDecimal decimal) {
        return decimal.scale() > MOST_ZEROS || decimal.scale() < -MOST_ZEROS;
    }

    public static double finite(double result) {
        if (!Double.isFinite(result)) {
            throw new ValueException("the result is not a finite number");
        }
        return result;
    }

    /** The number as JSON writes it. A decimal keeps its trailing zeros. */
    public static String spell(Number number) {
        if (number instanceof Long) {
            return number.toString();
        }
        BigDecimal decimal = decimal(number);
        int exponent = decimal.precision() - decimal.scale() - 1;
        boolean farFromOne = number instanceof Double && (exponent >= 21 || exponent < -6);
        return farFromOne || isExtreme(decimal) ? decimal.toString().replace('E', 'e') : decimal.toPlainString();
    }

    /** The one spelling that all equal numbers share: no exponent, sign or zero that could be left out. */
    public static String shortestSpelling(Number number) {
        return number instanceof Long
                ? number.toString()
                : spell(decimal(number).stripTrailingZeros());
    }

    public static int compare(Number first, Number second) {
        if (first instanceof Long left && second instanceof Long right) {
            return Long.compare(left, right);
        }
        if (first instanceof Double left && second instanceof Double right) {
            // Adding zero turns -0.0 into 0.0.
            return Double.compare(left + 0.0, right + 0.0);
        }
        return decimal(first).compareTo(decimal(second));
    }
}
