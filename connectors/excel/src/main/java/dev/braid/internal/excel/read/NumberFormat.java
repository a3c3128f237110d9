package dev.braid.internal.excel.read;

import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.excel.cell.DateSystem;
import dev.braid.internal.formats.plugin.SpelledTimes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/**
 * What a cell's format says its number is: a date, a code with leading zeros, or an amount.
 *
 * @param decimals how many an amount is shown with
 * @param mask for a code, its literal characters with a {@link #DIGIT} wherever one goes
 */
record NumberFormat(Kind kind, int decimals, String mask) {
    enum Kind {
        AMOUNT,
        CODE,
        DATE,
        DATETIME,
        TIME,
        /** Hours that go on past 24. */
        ELAPSED
    }

    static final NumberFormat GENERAL = of(Kind.AMOUNT);

    private static final char DIGIT = '\0';

    /** A sheet shows no more. What a file has beyond them is left over from binary arithmetic. */
    private static final MathContext SHOWN_DIGITS = new MathContext(15);

    private static final int DIGITS_THAT_FIT_A_LONG = 18;

    /** The formats that a workbook need not define, from ECMA-376 part 1, 18.8.30. */
    static NumberFormat builtIn(int id) {
        return switch (id) {
            case 2, 4, 7, 8, 39, 40, 43, 44 -> new NumberFormat(Kind.AMOUNT, 2, "");
            case 14, 15, 16, 17, 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58 -> of(Kind.DATE);
            case 18, 19, 20, 21, 32, 33, 45, 47 -> of(Kind.TIME);
            case 22 -> of(Kind.DATETIME);
            case 46 -> of(Kind.ELAPSED);
            default -> GENERAL;
        };
    }

    /** Reads the first section of a format's code, which is the one for positive numbers. */
    static NumberFormat parse(String code) {
        StringBuilder symbols = new StringBuilder();
        StringBuilder mask = new StringBuilder();
        int at = 0;
        while (at < code.length() && code.charAt(at) != ';') {
            char character = code.charAt(at++);
            if (character == '"' || character == '[') {
                int end = code.indexOf(character == '"' ? '"' : ']', at);
                String inner = code.substring(at, end < 0 ? code.length() : end);
                at += inner.length() + 1;
                if (character == '"') {
                    mask.append(inner);
                } else if (inner.matches("(?i)h+|m+|s+")) {
                    return of(Kind.ELAPSED);
                }
            } else if (character == '\\' && at < code.length()) {
                mask.append(code.charAt(at++));
            } else if (character == '_' || character == '*') {
                // The next character only pads.
                at++;
            } else {
                symbols.append(Character.toLowerCase(character));
                mask.append(character == '0' ? DIGIT : character);
            }
        }
        return classify(symbols.toString(), mask.toString());
    }

    /** The value of a cell in this format that holds a number spelled so; the text itself if it spells none. */
    Object value(String spelled, DateSystem dates) {
        Number number = Numbers.spelledBy(spelled);
        if (number == null) {
            return spelled;
        }
        Object special = switch (kind) {
            case AMOUNT -> null;
            case CODE -> shown(number, 0) instanceof Long whole && whole >= 0 ? code(whole) : null;
            case ELAPSED -> elapsed(number.doubleValue());
            case DATE, DATETIME, TIME -> time(number.doubleValue(), dates);
        };
        return special != null ? special : shown(number, decimals);
    }

    private static NumberFormat of(Kind kind) {
        return new NumberFormat(kind, 0, "");
    }

    private static NumberFormat classify(String symbols, String mask) {
        boolean hasTime = symbols.contains("h") || symbols.contains("s");
        if (symbols.contains("y") || symbols.contains("d") || (symbols.contains("m") && !hasTime)) {
            return of(hasTime ? Kind.DATETIME : Kind.DATE);
        }
        if (hasTime) {
            return of(Kind.TIME);
        }
        if (symbols.matches("[-()+ 0]*0[-() ]*0") && mask.charAt(mask.length() - 1) == DIGIT) {
            return new NumberFormat(Kind.CODE, 0, mask);
        }
        int point = symbols.indexOf('.');
        boolean isScaled = symbols.contains("%") || symbols.contains("e") || symbols.endsWith(",");
        int zeros = 0;
        while (point >= 0 && !isScaled && symbols.startsWith("0", point + 1 + zeros)) {
            zeros++;
        }
        return new NumberFormat(Kind.AMOUNT, zeros, "");
    }

    /** Zeros are added to match the format, but no digit that the sheet could show is rounded away. */
    private static Number shown(Number number, int decimals) {
        if (number instanceof Long && decimals == 0) {
            return number;
        }
        BigDecimal exact = Numbers.decimal(number);
        // Only a program that meant every digit writes a long whole number out.
        BigDecimal rounded =
                exact.scale() == 0 ? exact : exact.round(SHOWN_DIGITS).stripTrailingZeros();
        boolean isHuge = rounded.scale() < -DIGITS_THAT_FIT_A_LONG;
        return isHuge ? rounded : Numbers.narrow(rounded.setScale(Math.max(rounded.scale(), decimals)));
    }

    private String code(long whole) {
        String digits = Long.toString(whole);
        int left = digits.length();
        StringBuilder shown = new StringBuilder(mask);
        for (int at = mask.length() - 1; at >= 0; at--) {
            if (mask.charAt(at) == DIGIT) {
                shown.setCharAt(at, left > 0 ? digits.charAt(--left) : '0');
            }
        }
        return shown.insert(mask.indexOf(DIGIT), digits, 0, left).toString();
    }

    /** What the format hides, such as a date's time of day, is kept. */
    private @Nullable Object time(double days, DateSystem dates) {
        LocalDateTime time = dates.time(days);
        if (time == null) {
            return null;
        }
        if (kind == Kind.TIME && days >= 0 && days < 1) {
            return SpelledTimes.spell(time.toLocalTime());
        }
        boolean isWholeDay = kind == Kind.DATE && time.toLocalTime().equals(LocalTime.MIDNIGHT);
        return isWholeDay ? time.toLocalDate() : SpelledTimes.spell(time);
    }

    private static String elapsed(double days) {
        Duration span = Duration.ofMillis(Math.round(Math.abs(days) * DateSystem.MILLIS_PER_DAY));
        String clock = SpelledTimes.spell(LocalTime.MIDNIGHT.plus(span));
        return (days < 0 ? "-" : "") + span.toHours() + clock.substring(clock.indexOf(':'));
    }
}
