package dev.braid.internal.core.template;

import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;

/** Spells a time by a Go layout, which shows how 2 January 2006, 15:04:05, seven hours west, would be written. */
final class GoLayout {
    /** Each part of a layout and its pattern in Java. Of two that start alike, the longer is first. */
    private static final String[][] PARTS = {
        {"January", "MMMM"},
        {"Jan", "MMM"},
        {"Monday", "EEEE"},
        {"Mon", "EEE"},
        {"MST", "zzz"},
        {"2006", "yyyy"},
        {"Z07:00", "XXX"},
        {"Z0700", "XX"},
        {"-07:00", "xxx"},
        {"-0700", "xx"},
        {".000000000", "'.'SSSSSSSSS"},
        {".000000", "'.'SSSSSS"},
        {".000", "'.'SSS"},
        {"01", "MM"},
        {"02", "dd"},
        {"03", "hh"},
        {"04", "mm"},
        {"05", "ss"},
        {"06", "yy"},
        {"15", "HH"},
        {"_2", "ppd"},
        {"1", "M"},
        {"2", "d"},
        {"3", "h"},
        {"4", "m"},
        {"5", "s"},
        {"PM", "a"}
    };

    private GoLayout() {}

    static String format(String layout, Instant time, String zoneName) {
        DateTimeFormatterBuilder formatter = new DateTimeFormatterBuilder();
        for (int at = 0; at < layout.length(); ) {
            at += append(layout, at, formatter);
        }
        try {
            return formatter.toFormatter(Locale.US).format(time.atZone(ZoneId.of(zoneName)));
        } catch (DateTimeException e) {
            throw new ValueException("there is no time zone " + Values.describe(zoneName));
        }
    }

    /** Returns how many characters it took. */
    private static int append(String layout, int at, DateTimeFormatterBuilder formatter) {
        for (String[] part : PARTS) {
            // In "_2006" the underscore is only itself.
            if (layout.startsWith(part[0], at) && !layout.startsWith("_2006", at)) {
                formatter.appendPattern(part[1]);
                return part[0].length();
            }
        }
        formatter.appendLiteral(layout.charAt(at));
        return 1;
    }
}
