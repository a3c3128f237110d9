package dev.braid.internal.core.text;

import java.util.HexFormat;

/** Names and values come from users' data, and must not be able to send commands to a terminal or start a new line. */
public final class Printable {
    private Printable() {}

    public static String of(String line) {
        int plain = 0;
        while (plain < line.length() && !Character.isISOControl(line.charAt(plain))) {
            plain++;
        }
        if (plain == line.length()) {
            return line;
        }
        StringBuilder shown = new StringBuilder(line.substring(0, plain));
        for (int at = plain; at < line.length(); at++) {
            char character = line.charAt(at);
            if (Character.isISOControl(character) && character != '\t') {
                shown.append("\\u").append(HexFormat.of().toHexDigits(character));
            } else {
                shown.append(character);
            }
        }
        return shown.toString();
    }
}
