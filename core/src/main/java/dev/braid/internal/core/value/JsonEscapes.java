package dev.braid.internal.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** Reads JSON strings that are already known to be valid. */
public final class JsonEscapes {
    private JsonEscapes() {}

    /** The text of a string, given with its quotes. */
    public static String decode(byte[] bytes, int from, int to) {
        String spelled = new String(bytes, from + 1, to - from - 2, UTF_8);
        return spelled.indexOf('\\') < 0 ? spelled : unescape(spelled);
    }

    private static String unescape(String spelled) {
        char[] text = new char[spelled.length()];
        int length = 0;
        for (int at = 0; at < spelled.length(); at++) {
            char character = spelled.charAt(at);
            if (character == '\\' && spelled.charAt(++at) == 'u') {
                character = hexUnit(spelled, at + 1);
                at += 4;
            } else if (character == '\\') {
                character = escaped(spelled.charAt(at));
            }
            text[length++] = character;
        }
        return new String(text, 0, length);
    }

    private static char hexUnit(String spelled, int from) {
        return (char) HexFormat.fromHexDigits(spelled, from, from + 4);
    }

    private static char escaped(char letter) {
        return switch (letter) {
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            default -> letter;
        };
    }
}
