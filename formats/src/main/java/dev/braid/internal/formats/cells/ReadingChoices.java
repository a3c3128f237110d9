package dev.braid.internal.formats.cells;

import dev.braid.connector.Environment;
import dev.braid.connector.Findings;
import dev.braid.connector.Selection;
import dev.braid.internal.core.time.SpelledDate;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Chooses how to read each field of a query, and then tells the user about those fields alone. */
public final class ReadingChoices {
    private final Set<String> warnings = new LinkedHashSet<>();

    /** By the way that they are read, the columns that are respelled, each with an example. */
    private final Map<String, Map<String, String>> respelled = new LinkedHashMap<>();

    public ColumnReading choose(Selection.Field field, String column, Verdict verdict) {
        boolean isDates = verdict.reading() instanceof ColumnReading.Dates
                || verdict.reading() instanceof ColumnReading.SerialDates;
        ColumnReading reading;
        if (field.reading() == Selection.Reading.NUMBER) {
            reading = verdict.asNumbers();
        } else if (isDates ? field.respellsDates() : field.reading() == Selection.Reading.DETECTED) {
            reading = verdict.reading();
        } else {
            reading = ColumnReading.TEXT;
        }
        Findings.Question question = verdict.question();
        if (question != null && isStillOpen(question, field)) {
            warnings.add(question.text());
        }
        if (verdict.spelling() != null && !(reading instanceof ColumnReading.Text)) {
            respelled
                    .computeIfAbsent(describe(reading), unused -> new LinkedHashMap<>())
                    .put(column, verdict.spelling());
        }
        return reading;
    }

    public void report(String file, Environment environment) {
        for (Map.Entry<String, Map<String, String>> way : respelled.entrySet()) {
            Map<String, String> examples = way.getValue();
            environment.notice(file + ": '" + String.join("', '", examples.keySet())
                    + (examples.size() == 1 ? "' is read as " : "' are read as ") + way.getKey() + ", from cells like '"
                    + examples.values().iterator().next()
                    + (way.getKey().startsWith("dates") ? "', and given in ISO 8601." : "'."));
        }
        for (String warning : warnings) {
            environment.warn(file + ": " + warning);
        }
    }

    /** A declared type, or a pattern for dates, answers most questions. */
    private static boolean isStillOpen(Findings.Question question, Selection.Field field) {
        return switch (question.property()) {
            case "TRIM" -> true;
            case "DECIMAL" -> field.reading() != Selection.Reading.TEXT;
            case "DATE_ORDER", "DATES", "SERIAL_DATES" -> field.respellsDates();
            default -> field.reading() == Selection.Reading.DETECTED;
        };
    }

    private static String describe(ColumnReading reading) {
        if (reading instanceof ColumnReading.Dates dates) {
            if (dates.order() == null) {
                return "dates";
            }
            return dates.order() == SpelledDate.Order.DAY_FIRST
                    ? "dates with the day first"
                    : "dates with the month first";
        }
        boolean hasComma = reading instanceof ColumnReading.Numbers numbers && numbers.decimalMark() == ',';
        return hasComma ? "numbers with a decimal comma" : "numbers";
    }
}
