package dev.braid.internal.formats.cells;

import dev.braid.internal.core.time.SpelledDate;
import dev.braid.internal.formats.text.Utf8;
import org.jspecify.annotations.Nullable;

/** The cell that is being looked at, without the spaces around it, and the tools to read it with. It is reused. */
final class JudgedCell {
    private static final int MOST_SHOWN = 40;

    final TypedNumber number = new TypedNumber();
    final SpelledDate date = new SpelledDate();
    String file = "";
    long line;
    byte[] bytes = {};
    int from;
    int to;
    private int paddedFrom;
    private int paddedTo;

    void moveTo(byte[] cellBytes, int start, int end) {
        bytes = cellBytes;
        paddedFrom = start;
        paddedTo = end;
        from = Padding.start(cellBytes, start, end);
        to = Padding.end(cellBytes, from, end);
    }

    boolean isPadded() {
        return to - from < paddedTo - paddedFrom;
    }

    /** This cell, unless an earlier one serves as the example already. */
    Sighting unless(@Nullable Sighting earlier) {
        if (earlier != null) {
            return earlier;
        }
        String text = Utf8.excerpt(bytes, paddedFrom, paddedTo);
        if (text.codePointCount(0, text.length()) > MOST_SHOWN) {
            text = text.substring(0, text.offsetByCodePoints(0, MOST_SHOWN)) + "...";
        }
        return new Sighting(text, file, line);
    }
}
