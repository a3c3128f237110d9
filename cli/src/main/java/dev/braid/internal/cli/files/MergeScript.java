package dev.braid.internal.cli.files;

import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.sql.parse.SqlText;
import java.util.List;
import java.util.StringJoiner;

/** The script of {@code braid merge}. */
public record MergeScript(Matching matching) {

    public String text() {
        List<NamedFile> files = matching.files();
        StringJoiner union = new StringJoiner("\nUNION ALL ");
        for (int file = 0; file < files.size(); file++) {
            union.add("SELECT *" + timeUnderFirstName(file) + " FROM "
                    + SqlText.name(files.get(file).alias()));
        }
        String order = matching.hasTime()
                ? "\nORDER BY " + SqlText.name(matching.times().get(0))
                : "";
        String script = matching.declarations("STREAM");
        if (!matching.hasKey()) {
            return script + union + order + ";\n";
        }
        String view = "merged";
        while (files.stream().map(NamedFile::alias).anyMatch(view::equals)) {
            view += "_";
        }
        return script + "CREATE VIEW " + view + " AS\n" + union + order + ";\n\nSELECT * FROM DEDUPLICATE(" + view
                + " KEY (" + key() + "));\n";
    }

    /** Records are put in order by one field, which each must have. */
    private String timeUnderFirstName(int file) {
        List<String> times = matching.times();
        if (times.isEmpty() || Spelling.fold(times.get(file)).equals(Spelling.fold(times.get(0)))) {
            return "";
        }
        return ", " + SqlText.name(times.get(file)) + " AS " + SqlText.name(times.get(0));
    }

    private String key() {
        StringJoiner parts = new StringJoiner(", ");
        for (List<String> part : matching.keys()) {
            for (int file = 0; file < part.size(); file++) {
                String unused = matching.field(part, file);
            }
            parts.add(matching.loosened(
                    Matching.firstOf(part.stream().map(SqlText::name).toList())));
        }
        return parts.toString();
    }
}
