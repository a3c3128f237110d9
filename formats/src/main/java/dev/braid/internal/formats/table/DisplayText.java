package dev.braid.internal.formats.table;

import java.util.Arrays;

/** Makes text safe to show on a terminal, and measures it there. */
final class DisplayText {
    /** Where runs of double-width characters start and stop in turn: East Asian scripts, and emoji. */
    private static final int[] WIDE_EDGES = {
        0x1100, 0x1160, 0x231A, 0x231C, 0x2329, 0x232B, 0x23E9, 0x23ED, 0x23F0, 0x23F1, 0x23F3, 0x23F4, 0x25FD, 0x25FF,
        0x2614, 0x2616, 0x2648, 0x2654, 0x267F, 0x2680, 0x2693, 0x2694, 0x26A1, 0x26A2, 0x26AA, 0x26AC, 0x26BD, 0x26BF,
        0x26C4, 0x26C6, 0x26CE, 0x26CF, 0x26D4, 0x26D5, 0x26EA, 0x26EB, 0x26F2, 0x26F4, 0x26F5, 0x26F6, 0x26FA, 0x26FB,
        0x26FD, 0x26FE, 0x2705, 0x2706, 0x270A, 0x270C, 0x2728, 0x2729, 0x274C, 0x274D, 0x274E, 0x274F, 0x2753, 0x2756,
        0x2757, 0x2758, 0x2795, 0x2798, 0x27B0, 0x27B1, 0x27BF, 0x27C0, 0x2B1B, 0x2B1D, 0x2B50, 0x2B51, 0x2B55, 0x2B56,
        0x2E80, 0x303F, 0x3041, 0xA4D0, 0xA960, 0xA980, 0xAC00, 0xD7A4, 0xF900, 0xFB00, 0xFE10, 0xFE1A, 0xFE30, 0xFE70,
        0xFF01, 0xFF61, 0xFFE0, 0xFFE7, 0x16FE0, 0x1B300, 0x1F200, 0x1F650, 0x1F680, 0x1F700, 0x1F7E0, 0x1F7F1, 0x1F90C,
        0x1FA00, 0x1FA70, 0x1FB00, 0x20000, 0x3FFFE
    };

    private DisplayText() {}

    /** Spells out the characters that would move the cursor, start a command or reorder the line. */
    static String escape(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            int character = text.codePointAt(at);
            if (!isUnsafe(character)) {
                shown.appendCodePoint(character);
                continue;
            }
            switch (character) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> shown.append("\\u").append(Integer.toHexString(0x10000 | character), 1, 5);
            }
        }
        return shown.toString();
    }

    /** How many of a terminal's columns escaped text takes. */
    static int width(String text) {
        int width = 0;
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            width += width(text.codePointAt(at));
        }
        return width;
    }

    private static int width(int character) {
        if (character < 0x300) {
            return 1;
        }
        int type = Character.getType(character);
        boolean joinsHangulSyllable = character >= 0x1160 && character < 0x1200;
        if (type == Character.NON_SPACING_MARK
                || type == Character.ENCLOSING_MARK
                || type == Character.FORMAT
                || joinsHangulSyllable) {
            return 0;
        }
        int found = Arrays.binarySearch(WIDE_EDGES, character);
        int edgesPassed = found >= 0 ? found + 1 : -found - 1;
        return edgesPassed % 2 == 1 ? 2 : 1;
    }

    private static boolean isUnsafe(int character) {
        boolean breaksOrReorders =
                (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
        boolean isLoneSurrogate = character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE;
        return Character.isISOControl(character) || breaksOrReorders || isLoneSurrogate;
    }
}
