package dev.braid.internal.formats.cells;

import dev.braid.internal.core.bytes.ByteOutput;
import java.util.Set;

/**
 * Reads a number as people type it, such as {@code 1.234,50 €} or {@code ($12.00)}, and spells it plainly with all its
 * digits. It holds the one that was read last, so it is for one thread at a time.
 */
final class TypedNumber {
    /** Only these, since most words before a number make it a code, as in {@code INV 100}. */
    private static final Set<String> CURRENCY_WORDS = Set.of(("USD EUR GBP CHF JPY CNY INR CAD AUD NZD SEK NOK DKK PLN"
                    + " CZK HUF RON BRL MXN ZAR SGD HKD KRW AED kr zł Kč Ft")
            .split(" ", -1));

    private static final int LONGEST = 64;
    private static final int MOST_WHOLE_DIGITS = 18;
    private static final char NO_BREAK_SPACE = '\u00A0';

    private final char[] text = new char[LONGEST];
    private final ByteOutput plain = new ByteOutput(LONGEST);
    private int length;
    private int digitsStart;
    private int digitsEnd;
    private int minuses;
    private int pluses;
    private String currency = "";
    private String lastCurrency = "";
    private int groupMarks;
    private char groupMark;
    private boolean hasFraction;

    /** Whether the cell is digits with nothing around them but a sign, brackets and a currency. */
    boolean read(byte[] bytes, int from, int to) {
        if (to - from > LONGEST || !decode(bytes, from, to)) {
            return false;
        }
        digitsStart = 0;
        while (digitsStart < length && !isDigit(text[digitsStart])) {
            digitsStart++;
        }
        if (digitsStart == length) {
            return false;
        }
        digitsEnd = length;
        while (!isDigit(text[digitsEnd - 1])) {
            digitsEnd--;
        }
        minuses = 0;
        pluses = 0;
        currency = "";
        int opened = frame(0, digitsStart, '(');
        int closed = frame(digitsEnd, length, ')');
        minuses += opened;
        return opened >= 0 && opened == closed && minuses + pluses <= 1;
    }

    /** Its sign or code, or nothing. */
    String currency() {
        return currency;
    }

    /** Whether the digits are a number with this decimal mark that loses nothing by it. If so, {@link #plain} has it. */
    boolean spell(char decimalMark) {
        plain.truncate(0);
        if (minuses > 0) {
            plain.write('-');
        }
        int at = wholePart(decimalMark);
        hasFraction = at >= 0 && at < digitsEnd;
        if (hasFraction) {
            plain.write('.');
            int fractionEnd = copyDigits(at + 1);
            at = fractionEnd == at + 1 ? -1 : exponent(fractionEnd);
        }
        // A plus before bare digits is more often a phone number's.
        boolean mayBePhone = pluses > 0 && currency.isEmpty() && !(hasFraction && plain.size() < 12);
        return at == digitsEnd && !mayBePhone;
    }

    ByteOutput plain() {
        return plain;
    }

    /** Whether what was spelled last has neither groups nor a fraction, so that the decimal mark plays no part. */
    boolean isBareDigits() {
        return !hasFraction && (groupMarks == 0 || (groupMark != '.' && groupMark != ','));
    }

    /** Whether what was spelled last could as well be a code, as {@code 123 456 789} or {@code (212)} could. */
    boolean resemblesCode() {
        if (hasFraction) {
            return false;
        }
        if (groupMarks == 0) {
            return text[0] == '(' && digitsStart == 1 && digitsEnd == length - 1;
        }
        // Some postal codes are two groups of three, but 45 000 is an amount.
        boolean grouped = groupMarks > 1 ? groupMark == ' ' || groupMark == '.' : groupMark == ' ' && length == 7;
        return grouped && digitsStart == 0 && digitsEnd == length;
    }

    /** Whether what was spelled last is also an IPv4 address. */
    boolean resemblesAddress() {
        if (groupMarks != 3 || groupMark != '.' || !resemblesCode()) {
            return false;
        }
        int group = 0;
        for (int at = 0; at < length; at++) {
            group = text[at] == '.' ? 0 : 10 * group + text[at] - '0';
            // No address pads a group, as 1.200.000.000 does.
            if (group > 255 || (at > 0 && text[at - 1] == '.' && text[at] == '0')) {
                return false;
            }
        }
        return true;
    }

    /** Whether what was spelled last, with a decimal comma, could as well list two whole numbers, as {@code 3,14} could. */
    boolean resemblesList() {
        if (!hasFraction || groupMarks > 0 || digitsStart > 0 || digitsEnd < length) {
            return false;
        }
        for (int at = 0; at < length; at++) {
            boolean startsPart = at == 0 || text[at - 1] == ',';
            if (startsPart ? text[at] == '0' : text[at] != ',' && !isDigit(text[at])) {
                return false;
            }
        }
        return true;
    }

    /** Returns where it ends, at the decimal mark or the last digit, or -1. */
    private int wholePart(char decimalMark) {
        int signLength = plain.size();
        int at = copyDigits(digitsStart);
        int firstGroup = at - digitsStart;
        int lastGroup = 3;
        groupMarks = 0;
        while (at < digitsEnd && text[at] != decimalMark) {
            if (groupMarks++ == 0) {
                groupMark = text[at];
            }
            // In India, groups before the last have two digits.
            boolean followsGroup = lastGroup == 3 || (lastGroup == 2 && groupMark == ',');
            if (text[at] != groupMark || !isGroupMark(groupMark) || !followsGroup) {
                return -1;
            }
            int groupEnd = copyDigits(at + 1);
            lastGroup = groupEnd - at - 1;
            at = groupEnd;
        }
        int digits = plain.size() - signLength;
        boolean hasLeadingZero = text[digitsStart] == '0' && digits > 1;
        boolean isGroupedWell = groupMarks == 0 || (firstGroup <= 3 && lastGroup == 3);
        return hasLeadingZero || !isGroupedWell || digits > MOST_WHOLE_DIGITS ? -1 : at;
    }

    private int exponent(int from) {
        if (from == digitsEnd || (text[from] | 0x20) != 'e') {
            return from;
        }
        plain.write(text[from]);
        int start = from + 1;
        if (text[start] == '+' || text[start] == '-') {
            plain.write(text[start++]);
        }
        int end = copyDigits(start);
        return end - start <= 3 ? end : -1;
    }

    private int copyDigits(int from) {
        int at = from;
        while (at < digitsEnd && isDigit(text[at])) {
            plain.write(text[at++]);
        }
        return at;
    }

    /** Takes what stands on one side of the digits. Returns how many brackets it has, or -1 if it is anything else. */
    private int frame(int from, int to, char bracket) {
        int brackets = 0;
        int at = from;
        while (at < to) {
            char character = text[at];
            int next = at + 1;
            if (character == bracket) {
                brackets++;
            } else if (character == '-') {
                minuses++;
            } else if (character == '+' && bracket == '(') {
                pluses++;
            } else if (!isSpace(character)) {
                next = currency.isEmpty() ? takeCurrency(at, to) : -1;
                if (next < 0) {
                    return -1;
                }
            }
            at = next;
        }
        return brackets;
    }

    /** Returns where it ends, or -1. */
    private int takeCurrency(int from, int to) {
        int end = from;
        while (end < to && Character.isLetter(text[end])) {
            end++;
        }
        // Such as US$ or R$.
        boolean hasSign = end < to && end - from <= 2 && Character.getType(text[end]) == Character.CURRENCY_SYMBOL;
        if (hasSign) {
            end++;
        } else if (end == from || !(from < digitsStart ? isSpace(text[end]) : isSpace(text[from - 1]))) {
            return -1;
        }
        if (!isLastCurrency(from, end)) {
            String found = new String(text, from, end - from);
            if (!hasSign && !CURRENCY_WORDS.contains(found)) {
                return -1;
            }
            lastCurrency = found;
        }
        currency = lastCurrency;
        return end;
    }

    private boolean isLastCurrency(int from, int to) {
        boolean same = lastCurrency.length() == to - from;
        for (int at = from; same && at < to; at++) {
            same = text[at] == lastCurrency.charAt(at - from);
        }
        return same;
    }

    private boolean decode(byte[] bytes, int from, int to) {
        length = 0;
        int at = from;
        while (at < to) {
            int lead = bytes[at++] & 0xFF;
            int following = lead < 0x80 ? 0 : lead < 0xE0 ? 1 : 2;
            if (lead >= 0xF0 || at + following > to) {
                return false;
            }
            int character = following == 0 ? lead : lead & (0x3F >> following);
            for (int count = 0; count < following; count++) {
                character = character << 6 | (bytes[at++] & 0x3F);
            }
            text[length++] = following == 0 ? (char) character : usualForm((char) character);
        }
        return true;
    }

    private static char usualForm(char character) {
        return switch (character) {
            case '\u2212', '\u2013' -> '-';
            case '\u2009', '\u202F' -> NO_BREAK_SPACE;
            case '\u2019' -> '\'';
            // The full-width forms of ASCII.
            default -> character >= '\uFF01' && character <= '\uFF5E' ? (char) (character - 0xFEE0) : character;
        };
    }

    private static boolean isGroupMark(char character) {
        return character == ',' || character == '.' || character == '\'' || isSpace(character);
    }

    private static boolean isSpace(char character) {
        return character == ' ' || character == NO_BREAK_SPACE;
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
