package dev.braid.internal.canvas.draft;

import dev.braid.error.Place;
import java.util.ArrayList;
import java.util.List;

/** The text of one statement, which knows the setting that each part of it came from. */
public final class Statement {
    private record Mark(int start, int end, String setting, boolean verbatim) {}

    private final StringBuilder text = new StringBuilder();
    private final List<Mark> marks = new ArrayList<>();

    public Statement add(String sql) {
        text.append(sql);
        return this;
    }

    /** Adds SQL that stands for a setting. */
    public Statement add(String setting, String sql) {
        marks.add(new Mark(text.length(), text.length() + sql.length(), setting, false));
        return add(sql);
    }

    /** Adds what the user typed, which must already have been parsed alone. */
    public Statement addTyped(String setting, String sql) {
        marks.add(new Mark(text.length(), text.length() + sql.length(), setting, true));
        // A comment at its end would swallow what follows.
        return add(sql.contains("--") ? sql + "\n" : sql);
    }

    public Statement add(Statement other) {
        int shift = text.length();
        other.marks.forEach(
                mark -> marks.add(new Mark(mark.start() + shift, mark.end() + shift, mark.setting(), mark.verbatim())));
        return add(other.text.toString());
    }

    /** Adds the separator first, unless this is the first item of a list. */
    public Statement then(String separator) {
        return isEmpty() ? this : add(separator);
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    /** With its semicolon. */
    public String text() {
        return text + ";";
    }

    /** A remark about whatever setting stands at this offset. */
    public Remark remarkAt(int offset, String message) {
        for (Mark mark : marks) {
            if (offset >= mark.start() && offset < mark.end()) {
                return new Remark(mark.setting(), message, mark.verbatim() ? offset - mark.start() : -1);
            }
        }
        return new Remark("", message, -1);
    }

    /** Where in a text a place lies, in UTF-16 units. */
    public static int offsetOf(Place place, String text) {
        int lineStart = 0;
        for (int line = 1; line < place.line(); line++) {
            lineStart = text.indexOf('\n', lineStart) + 1;
        }
        int columns = Math.min(place.column() - 1, text.codePointCount(lineStart, text.length()));
        return text.offsetByCodePoints(lineStart, columns);
    }
}
