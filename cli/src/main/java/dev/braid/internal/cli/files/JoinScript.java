package dev.braid.internal.cli.files;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.sql.parse.SqlText;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The script of {@code braid join}.
 *
 * @param within as it was typed
 */
public record JoinScript(
        Matching matching,
        Join.Type type,
        Partners partners,
        @Nullable String within) {

    /** Which of the records that have a key are its partners. */
    public enum Partners {
        ALL,
        ASOF,
        NEAREST
    }

    public String text() {
        check();
        List<NamedFile> files = matching.files();
        StringBuilder script = new StringBuilder(matching.declarations(matching.hasTime() ? "STREAM" : "TABLE"));
        script.append("SELECT *\nFROM ").append(SqlText.name(files.get(0).alias()));
        for (int file = 1; file < files.size(); file++) {
            script.append('\n')
                    .append(partners == Partners.ALL ? "" : partners + " ")
                    .append(type == Join.Type.INNER ? "" : type + " ")
                    .append("JOIN ")
                    .append(SqlText.name(files.get(file).alias()))
                    .append(condition(file))
                    .append(within == null ? "" : " WITHIN " + Arguments.duration("--within", within));
        }
        return script.append(";\n").toString();
    }

    private void check() {
        String option = "--" + partners.name().toLowerCase(Locale.ROOT);
        if (partners != Partners.ALL || within != null) {
            matching.requireTime(partners == Partners.ALL ? "--within" : option);
        } else if (matching.hasTime()) {
            throw Arguments.wrong(
                    "--time does not say how close in time partners must be.",
                    "Add --within 5s for all that are so close, --nearest --within 5s for the closest, or --asof for"
                            + " the latest one before.");
        }
        if (partners == Partners.NEAREST && within == null) {
            throw Arguments.wrong("--nearest needs to know how far to look.", "Add the like of --within 5s.");
        }
        if (partners != Partners.ALL && type.keeps(Join.RIGHT)) {
            throw Arguments.wrong(
                    option + " finds partners for the first file's records, so it can keep only those.",
                    "Use --left, or put the other file first.");
        }
    }

    private String condition(int file) {
        boolean sameNames = matching.keys().stream()
                .allMatch(part -> part.stream().distinct().count() == 1);
        StringJoiner parts = new StringJoiner(" AND ", " ON ", "").setEmptyValue("");
        StringJoiner names = new StringJoiner(", ", " USING (", ")").setEmptyValue("");
        for (List<String> part : matching.keys()) {
            // After a right or full join, a row may have its key from any earlier file.
            List<String> earlier = IntStream.range(0, type.keeps(Join.RIGHT) ? file : 1)
                    .mapToObj(index -> matching.field(part, index))
                    .toList();
            parts.add(matching.loosened(Matching.firstOf(earlier)) + " = "
                    + matching.loosened(matching.field(part, file)));
            names.add(SqlText.name(part.get(0)));
        }
        if (partners == Partners.ASOF) {
            return parts.add(time(0) + " >= " + time(file)).toString();
        }
        return (sameNames && !matching.isLoose() ? names : parts).toString();
    }

    private String time(int file) {
        return matching.files().get(file).field("--time", matching.times().get(file));
    }
}
