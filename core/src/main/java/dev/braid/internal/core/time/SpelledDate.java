package dev.braid.internal.core.time;

import dev.braid.internal.core.bytes.ByteOutput;

/**
 * Reads dates and times as people type them, such as {@code 31/12/2024}, {@code 31 Dec 2024} or
 * {@code 12/31/2024 3:04 PM}, and writes them in ISO 8601. It holds the one that was read last, so it is for one thread
 * at a time. The JDK's parser would need a pattern for each spelling, and locale data that is slow to load.
 */
public final class SpelledDate {
    /** Which comes first where the day and the month are both numbers. */
    public enum Order {
        DAY_FIRST,
        MONTH_FIRST
    }

    /** As in POSIX, a year of two digits is one of the hundred that start here. */
    public static final int FIRST_SHORT_YEAR = 1969;

    private static final String[] MONTHS = {
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december"
    };
    private static final String[] WEEKDAYS = {
        "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"
    };
    private static final int[] DAYS_IN_MONTH = {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    private static final int NAME = -1;

    private final int[] parts = new int[3];

    /** How many digits each part has, or {@link #NAME}. */
    private final int[] lengths = new int[3];

    private byte[] text = {};
    private int at;
    private int end;
    private int mark;
    private int year;
    private int day;
    private int month;
    private boolean needsOrder;
    private boolean isIso;
    private boolean hasTime;
    private int secondOfDay;
    private int fractionStart;
    private int fractionEnd;
    private int offsetStart;

    /** Whether the text has the shape of a date. It may still be no day of the calendar. */
    public boolean read(byte[] bytes, int from, int to) {
        text = bytes;
        at = from;
        end = to;
        if (name(WEEKDAYS) > 0) {
            skipAny(",. ");
        }
        if (!part(0)) {
            return false;
        }
        mark = peek();
        int firstGap = skipAny("/.-, ");
        if (!part(1)) {
            return false;
        }
        boolean sameMark = peek() == mark;
        int secondGap = skipAny("/.-, ");
        if (firstGap == 0 || secondGap == 0 || !part(2)) {
            return false;
        }
        boolean named = lengths[0] == NAME || lengths[1] == NAME;
        boolean evenlyMarked = sameMark && firstGap + secondGap == 2 && mark != ' ' && mark != ',';
        return (named ? arrangeNamed() : evenlyMarked && arrangeNumbers()) && readTime();
    }

    /** Whether it is ISO 8601 as it stands. */
    public boolean isIso() {
        return isIso;
    }

    public boolean needsOrder() {
        return needsOrder;
    }

    /** Whether it is like {@code 31.12.2024}, in which the day comes first wherever that spelling is usual. */
    public boolean isDotted() {
        return mark == '.';
    }

    public boolean hasShortYear() {
        return lengths[0] != 4 && lengths[2] == 2;
    }

    public boolean hasTime() {
        return hasTime;
    }

    /** Whether the calendar has that day. The order counts only where it {@link #needsOrder}. */
    public boolean exists(Order order) {
        int ownMonth = month(order);
        int ownDay = day(order);
        if (ownMonth < 1 || ownMonth > 12 || ownDay < 1 || ownDay > DAYS_IN_MONTH[ownMonth - 1]) {
            return false;
        }
        return ownMonth != 2 || ownDay < 29 || (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
    }

    /** Writes {@code 2024-12-31} or {@code 2024-12-31 15:04:00}, with any fraction and offset that it had. */
    public void write(Order order, ByteOutput out) {
        writePair(year / 100, out);
        writePair(year % 100, out);
        out.write('-');
        writePair(month(order), out);
        out.write('-');
        writePair(day(order), out);
        if (hasTime) {
            out.write(' ');
            writePair(secondOfDay / 3600, out);
            out.write(':');
            writePair(secondOfDay / 60 % 60, out);
            out.write(':');
            writePair(secondOfDay % 60, out);
            out.write(text, fractionStart, fractionEnd);
            if (offsetStart < end && isLetter(text[offsetStart])) {
                out.write('Z');
            } else {
                out.write(text, offsetStart, end);
            }
        }
    }

    private int month(Order order) {
        return needsOrder && order == Order.MONTH_FIRST ? day : month;
    }

    private int day(Order order) {
        return needsOrder && order == Order.MONTH_FIRST ? month : day;
    }

    private boolean arrangeNamed() {
        needsOrder = false;
        isIso = false;
        if (lengths[0] == NAME) {
            return lengths[2] == 4 && arrange(2, 0, 1);
        }
        return lengths[0] == 4 ? arrange(0, 1, 2) : arrange(2, 1, 0);
    }

    /** Versions and codes are also numbers between dots and dashes, so there the parts must have their full lengths. */
    private boolean arrangeNumbers() {
        needsOrder = lengths[0] != 4;
        isIso = !needsOrder && mark == '-';
        if (!needsOrder) {
            return (mark == '/' || (lengths[1] == 2 && lengths[2] == 2)) && arrange(0, 1, 2);
        }
        boolean yearMayBeShort = mark == '/' || (mark == '.' && lengths[0] == 2 && lengths[1] == 2);
        return lengths[1] <= 2 && (lengths[2] == 4 || yearMayBeShort) && arrange(2, 1, 0);
    }

    private boolean arrange(int yearPart, int monthPart, int dayPart) {
        year = parts[yearPart];
        month = parts[monthPart];
        day = parts[dayPart];
        if (lengths[yearPart] == 2) {
            year = FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100);
        }
        // Databases write the year 9999 for "never".
        boolean isYear = lengths[yearPart] != NAME && ((year >= 1600 && year < 2300) || year == 9999);
        return isYear && lengths[dayPart] != NAME && lengths[dayPart] <= 2;
    }

    private boolean readTime() {
        hasTime = at < end;
        if (!hasTime) {
            return true;
        }
        if (skipAny(", T") == 0) {
            return false;
        }
        int hourStart = at;
        int hour = number(2);
        isIso &= at - hourStart == 2;
        int minute = sixtieths();
        int second = peek() == ':' ? sixtieths() : 0;
        fractionStart = at;
        if (peek() == '.' && at - hourStart > "00:00".length()) {
            at++;
            if (number(9) < 0) {
                return false;
            }
        }
        fractionEnd = at;
        skipSpaces();
        boolean morning = word("am");
        if (morning || word("pm")) {
            isIso = false;
            hour = hour < 1 || hour > 12 ? -1 : hour % 12 + (morning ? 0 : 12);
            skipSpaces();
        }
        secondOfDay = 3600 * hour + 60 * minute + second;
        return hour >= 0 && hour < 24 && minute >= 0 && second >= 0 && readOffset();
    }

    private boolean readOffset() {
        offsetStart = at;
        if (peek() == '+' || peek() == '-') {
            at++;
            int hours = number(2);
            skipAny(":");
            return hours >= 0 && at - offsetStart >= 3 && (at == end || number(2) >= 0) && at == end;
        }
        return at == end || ((word("z") || word("utc") || word("gmt")) && at == end);
    }

    private int sixtieths() {
        if (peek() != ':') {
            return -1;
        }
        int start = ++at;
        int value = number(2);
        return at - start == 2 && value < 60 ? value : -1;
    }

    private boolean part(int index) {
        int start = at;
        parts[index] = number(4);
        lengths[index] = at - start;
        if (parts[index] < 0) {
            parts[index] = name(MONTHS);
            lengths[index] = NAME;
        } else if (index < 2 && isLetter(peek())) {
            return word("st") || word("nd") || word("rd") || word("th");
        }
        return parts[index] >= 0;
    }

    /** Takes up to so many digits. Returns -1 if there is none. */
    private int number(int mostDigits) {
        int start = at;
        int value = 0;
        while (at - start < mostDigits && peek() >= '0' && peek() <= '9') {
            value = 10 * value + text[at++] - '0';
        }
        return at == start ? -1 : value;
    }

    /** Takes one of the names, whole or cut to three letters or more. Returns its number from 1, or -1. */
    private int name(String[] names) {
        int length = 0;
        while (at + length < end && isLetter(text[at + length])) {
            length++;
        }
        for (int index = 0; length >= 3 && index < names.length; index++) {
            if (length <= names[index].length() && startsWith(names[index], length)) {
                at += length;
                return index + 1;
            }
        }
        return -1;
    }

    private boolean word(String word) {
        boolean found = at + word.length() <= end && startsWith(word, word.length());
        at += found ? word.length() : 0;
        return found;
    }

    private boolean startsWith(String lowerCase, int length) {
        for (int index = 0; index < length; index++) {
            if ((text[at + index] | 0x20) != lowerCase.charAt(index)) {
                return false;
            }
        }
        return true;
    }

    /** Recent systems put a narrow no-break space, U+202F, before AM and PM. */
    private void skipSpaces() {
        skipAny(" ");
        if (at + 2 < end && text[at] == (byte) 0xE2 && text[at + 1] == (byte) 0x80 && text[at + 2] == (byte) 0xAF) {
            at += 3;
        }
    }

    private int skipAny(String characters) {
        int start = at;
        while (at < end && characters.indexOf(text[at]) >= 0) {
            at++;
        }
        return at - start;
    }

    private int peek() {
        return at < end ? text[at] : 0;
    }

    private static boolean isLetter(int character) {
        return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
    }

    private static void writePair(int value, ByteOutput out) {
        out.write('0' + value / 10);
        out.write('0' + value % 10);
    }
}
