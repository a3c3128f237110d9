package dev.braid.internal.excel.cell;

import java.util.HexFormat;

/** A workbook spells the characters that XML cannot hold as {@code _x000D_}. */
public final class Escapes {
    private static final int LENGTH = "_x000D_".length();

    private Escapes() {}

    public static String decode(String spelled) {
        if (!spelled.contains("_x")) {
            return spelled;
        }
        StringBuilder text = new StringBuilder();
        int at = 0;
        while (at < spelled.length()) {
            if (isEscape(spelled, at)) {
                text.append((char) HexFormat.fromHexDigits(spelled, at + 2, at + LENGTH - 1));
                at += LENGTH;
            } else {
                text.append(spelled.charAt(at++));
            }
        }
        return text.toString();
    }

    /** Appends text as the content of an XML element. */
    public static void encode(String text, StringBuilder xml) {
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            int character = text.codePointAt(at);
            switch (character) {
                case '&' -> xml.append("&amp;");
                case '<' -> xml.append("&lt;");
                case '>' -> xml.append("&gt;");
                case '\t', '\n' -> xml.appendCodePoint(character);
                default -> {
                    if (isBarred(character) || startsLikeEscape(text, at)) {
                        xml.append("_x").append(HexFormat.of().withUpperCase().toHexDigits((char) character));
                        xml.append('_');
                    } else {
                        xml.appendCodePoint(character);
                    }
                }
            }
        }
    }

    private static boolean isBarred(int character) {
        boolean isHalfPair = character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE;
        return character < ' ' || isHalfPair || character == 0xFFFE || character == 0xFFFF;
    }

    private static boolean isEscape(String text, int at) {
        return startsLikeEscape(text, at) && text.startsWith("_", at + LENGTH - 1);
    }

    /** When encoding, the closing underscore may come from the next character's escape. */
    private static boolean startsLikeEscape(String text, int at) {
        if (text.charAt(at) != '_' || at + LENGTH > text.length() || text.charAt(at + 1) != 'x') {
            return false;
        }
        return text.substring(at + 2, at + LENGTH - 1).chars().allMatch(HexFormat::isHexDigit);
    }
}
