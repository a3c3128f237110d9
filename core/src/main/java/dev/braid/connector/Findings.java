package dev.braid.connector;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What a look at a source's first rows, and perhaps its last, has shown of how it was saved. Of several files, the first
 * gives the encoding, separator and header line.
 *
 * @param format as {@code FORMAT} names it
 * @param encoding such as {@code UTF-8} or {@code Windows-1252}; null if the format is not text
 * @param separator as {@code DELIMITER} names it; null if the format has none
 * @param headerLine from 1, or 0 if there is no header
 * @param decimalMark {@code .} or {@code ,}; null if no number shows it
 * @param columns none if each record has fields of its own
 * @param questions what the source cannot settle by itself
 * @param properties those that say outright what was detected, where that is not what a tidy file has
 */
public record Findings(
        String format,
        @Nullable String encoding,
        @Nullable String separator,
        long headerLine,
        @Nullable String decimalMark,
        List<SkippedRow> skippedRows,
        List<Column> columns,
        List<Question> questions,
        Map<String, String> properties) {

    /** What a column holds. Dates and times are read as ISO 8601 text. */
    public enum Type {
        /** No cell that was looked at has a value. */
        EMPTY,
        NUMBER,
        DATE,
        DATETIME,
        TEXT
    }

    /**
     * One known column.
     *
     * @param spelling a cell as it was typed, such as {@code 1.234,50 €}; null if cells are read as they stand
     */
    public record Column(String name, Type type, @Nullable String spelling) {}

    /**
     * Something that only the user can say.
     *
     * @param text the cause, what happens meanwhile, and the option. It starts in lower case, to follow a file's name
     * @param property the one that settles it; empty if it takes a change to the query
     * @param answers the values that it could have
     */
    public record Question(String column, String text, String property, List<String> answers) {
        public Question {
            answers = List.copyOf(answers);
        }
    }

    public Findings {
        skippedRows = List.copyOf(skippedRows);
        columns = List.copyOf(columns);
        questions = List.copyOf(questions);
        properties = Collections.unmodifiableMap(new LinkedHashMap<>(properties));
    }

    /** How it was saved, as a phrase. */
    public String describe() {
        StringJoiner form = new StringJoiner(", ").add("Format " + format);
        if (encoding != null) {
            form.add(encoding);
        }
        if (separator != null) {
            form.add("separated by '" + separator + "'");
        }
        if (headerLine > 0) {
            form.add("header on line " + headerLine);
        }
        if (Objects.equals(decimalMark, ",")) {
            form.add("decimal commas");
        }
        return form.toString();
    }
}
