package dev.braid.internal.sql.syntax;

import dev.braid.error.Place;

/** A script's characters, addressed by code point as the lexer does. */
public final class ScriptText {
    private final String name;
    private final int[] codePoints;

    public ScriptText(String name, String text) {
        this.name = name;
        this.codePoints = new int[text.codePointCount(0, text.length())];
        int offset = 0;
        for (int index = 0; index < codePoints.length; index++) {
            codePoints[index] = text.codePointAt(offset);
            offset += Character.charCount(codePoints[index]);
        }
    }

    String between(int start, int end) {
        return new String(codePoints, start, end - start);
    }

    Place place(int index) {
        int line = 1;
        int lineStart = 0;
        for (int at = 0; at < index; at++) {
            if (codePoints[at] == '\n') {
                line++;
                lineStart = at + 1;
            }
        }
        int lineEnd = index;
        while (lineEnd < codePoints.length && codePoints[lineEnd] != '\n' && codePoints[lineEnd] != '\r') {
            lineEnd++;
        }
        return new Place(name, line, index - lineStart + 1, Secrets.hide(between(lineStart, lineEnd)));
    }
}
