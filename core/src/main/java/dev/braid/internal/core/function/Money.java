package dev.braid.internal.core.function;

import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an amount as people type it: {@code $1,234.50}, {@code 1.234,50 EUR}, {@code (12.00)}, {@code 7-}. */
final class Money {
    private static final String CURRENCY = "(?:[A-Z]{0,2}\\p{Sc}|[A-Z]{3})";
    private static final String MINUS = "[-\\u2212]";

    /** What may stand around the digits, once spaces are gone. */
    private static final Pattern POSITIVE = Pattern.compile("\\+?" + CURRENCY + "?\\+?#|\\+?#" + CURRENCY);

    private static final Pattern NEGATIVE = Pattern.compile(String.join(
                    "|",
                    MINUS + "C?#C?",
                    "C" + MINUS + "#",
                    "C?#" + MINUS + "C?",
                    "#C" + MINUS,
                    "C?\\(#\\)C?",
                    "\\(C?#C?\\)")
            .replace("C", CURRENCY));

    private static final Pattern DIGITS = Pattern.compile("[.,]?\\d(?:[\\d.,'\\u2019\\p{Zs}]*\\d)?");

    /** Groups of three, or of two before the last as in India. Anything else suggests the other decimal mark. */
    private static final Pattern WHOLE_PART = Pattern.compile("\\d*|[1-9]\\d{0,2}(?:\\D\\d{2,3})*\\D\\d{3}");

    private static final int LONGEST = 400;

    private Money() {}

    static Number read(String text, char decimalMark) {
        Matcher digits = DIGITS.matcher(text);
        if (text.length() > LONGEST || text.indexOf('#') >= 0 || !digits.find()) {
            throw notAnAmount(text, decimalMark);
        }
        String frame =
                (text.substring(0, digits.start()) + "#" + text.substring(digits.end())).replaceAll("[\\s\\p{Zs}]", "");
        boolean negative = NEGATIVE.matcher(frame).matches();

        String number = digits.group();
        int mark = number.indexOf(decimalMark);
        String whole = mark < 0 ? number : number.substring(0, mark);
        String fraction = mark < 0 ? "" : number.substring(mark + 1);
        boolean wellFormed =
                WHOLE_PART.matcher(whole).matches() && fraction.chars().allMatch(Character::isDigit);
        if (!wellFormed || !(negative || POSITIVE.matcher(frame).matches())) {
            throw notAnAmount(text, decimalMark);
        }
        BigDecimal amount = new BigDecimal(new BigInteger(whole.replaceAll("\\D", "") + fraction), fraction.length());
        return Numbers.narrow(negative ? amount.negate() : amount);
    }

    private static ValueException notAnAmount(String text, char decimalMark) {
        return new ValueException(
                Values.describe(text) + " is not an amount with the decimal mark '" + decimalMark + "'");
    }
}
