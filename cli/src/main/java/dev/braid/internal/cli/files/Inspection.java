package dev.braid.internal.cli.files;

import dev.braid.connector.Findings;
import dev.braid.connector.SkippedRow;
import dev.braid.internal.core.text.Counts;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.profile.Column;
import dev.braid.internal.profile.Profile;
import dev.braid.internal.profile.Timing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code braid inspect} says of a file. */
public final class Inspection {
    private static final int MOST_SAMPLE_CHARACTERS = 20;
    private static final int MOST_TIME_COLUMNS = 3;
    private static final int MOST_SKIPPED_ROWS = 10;

    private final NamedFile file;
    private final Profile profile;
    private final @Nullable Findings findings;
    private final List<String> lines = new ArrayList<>();

    private Inspection(NamedFile file) {
        this.file = file;
        this.profile = file.profile();
        // After the reading, by when a row at the file's end has a line.
        this.findings = file.source().findings().orElse(null);
    }

    /** It reads the file. */
    public static List<String> lines(NamedFile file) {
        Inspection inspection = new Inspection(file);
        inspection.addForm();
        inspection.addColumns();
        inspection.addKeysAndTimes();
        inspection.addDeclaration();
        return inspection.lines;
    }

    private void addForm() {
        lines.add(file.path() + ": " + (profile.isWhole() ? "" : "the first ") + Counts.of(profile.records(), "record")
                + ", "
                + Counts.of(profile.columns().size(), file.source().columns().isPresent() ? "column" : "field"));
        if (findings != null) {
            lines.add("  " + findings.describe());
            List<SkippedRow> skipped = findings.skippedRows();
            for (SkippedRow row : skipped.subList(0, Math.min(skipped.size(), MOST_SKIPPED_ROWS))) {
                lines.add("  " + row.describe());
            }
            if (skipped.size() > MOST_SKIPPED_ROWS) {
                lines.add("  Not records either: " + Counts.of(skipped.size() - MOST_SKIPPED_ROWS, "more row"));
            }
            findings.questions().forEach(question -> lines.add("  Unsettled: " + question.text()));
        }
        profile.describeMalformed().ifPresent(sentence -> lines.add("  " + sentence));
    }

    private void addColumns() {
        if (profile.columns().isEmpty()) {
            return;
        }
        Grid grid = new Grid("Column", "Type", "Empty", "Distinct", "Samples").withNumbersIn(2, 3);
        for (Column column : profile.columns()) {
            String samples =
                    column.samples().stream().map(Inspection::shortened).collect(Collectors.joining(" | "));
            grid.add(
                    column.name(),
                    column.type().label(),
                    Counts.of(profile.records() - column.filled()),
                    Counts.of(column.distinct()),
                    samples + spellingOf(column));
        }
        lines.add("");
        lines.addAll(grid.lines());
    }

    private String spellingOf(Column column) {
        return Stream.ofNullable(findings)
                .flatMap(found -> found.columns().stream())
                .filter(found -> found.name().equals(column.name()) && found.spelling() != null)
                .map(found -> "  (typed like " + found.spelling() + ")")
                .findFirst()
                .orElse("");
    }

    private void addKeysAndTimes() {
        List<String> keys = profile.likelyKeys().stream()
                .map(key -> String.join(" + ", key.columns())
                        + (key.repeats() == 0 ? " (unique)" : " (" + Counts.of(key.repeats()) + " repeated or empty)"))
                .toList();
        lines.add("");
        lines.add("Likely keys: " + (keys.isEmpty() ? "none" : String.join(", ", keys)));
        List<Column> times = profile.timeColumns();
        lines.add("Time fields:" + (times.isEmpty() ? " none" : ""));
        for (Column column : times.subList(0, Math.min(times.size(), MOST_TIME_COLUMNS))) {
            Timing timing = column.timing().orElseThrow();
            long lacking = profile.records() - column.filled() + timing.unreadable();
            lines.add("  " + column.name()
                    + (timing.unit() == null ? "" : " (epoch " + timing.unit().symbol() + ")")
                    + ": " + spelled(timing.earliest()) + " to " + spelled(timing.latest()) + ", "
                    + (timing.outOfOrder() == 0
                            ? "in order"
                            : Counts.of(timing.outOfOrder(), "record") + " out of order by up to "
                                    + Durations.format(timing.greatestLagNanos()))
                    + (lacking == 0 ? "" : ", " + Counts.of(lacking) + " with no time"));
        }
    }

    /** It has a time only if every record has one, since the others would be malformed. */
    private void addDeclaration() {
        if (findings != null) {
            file.setIfAbsent(findings.properties());
        }
        for (Column column : profile.timeColumns()) {
            Timing timing = column.timing().orElseThrow();
            if (column.filled() == profile.records() && timing.unreadable() == 0) {
                file.setIfAbsent(timing.properties(column.name()));
                break;
            }
        }
        lines.add("");
        lines.add(file.declaration("STREAM"));
    }

    private static String spelled(Instant time) {
        return time.toString().replace("T00:00:00Z", "");
    }

    private static String shortened(String value) {
        return value.codePointCount(0, value.length()) <= MOST_SAMPLE_CHARACTERS
                ? value
                : value.substring(0, value.offsetByCodePoints(0, MOST_SAMPLE_CHARACTERS - 1)) + "…";
    }
}
