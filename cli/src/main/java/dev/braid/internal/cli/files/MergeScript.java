package dev.braid.internal.cli.files;

import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.sql.parse.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The script of {@code braid merge}. */
public record MergeScript(Matching matching) {

    public String text() {
        List<NamedFile> files = matching.files();
        StringJoiner union = new StringJoiner("\nUNION ALL ");
        for (int file = 0; file < files.size(); file++) {
            union.add("SELECT *" + timeUnderFirstName(file) + keyUnderCommonNames(file) + " FROM "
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
        List<String> key = new ArrayList<>();
        StringJoiner added = new StringJoiner(", ", " EXCEPT (", ")").setEmptyValue("");
        for (int part = 0; part < matching.keys().size(); part++) {
            key.add(matching.loosened(commonName(part)));
            if (hasSeveralNames(part)) {
                added.add(commonName(part));
            }
        }
        return script + "CREATE VIEW " + view + " AS\n" + union + order + ";\n\nSELECT *" + added + " FROM DEDUPLICATE("
                + view + " KEY (" + String.join(", ", key) + "));\n";
    }

    /** Records are put in order by one field, which each must have. Another field of that name makes way. */
    private String timeUnderFirstName(int index) {
        List<String> times = matching.times();
        if (times.isEmpty() || Spelling.fold(times.get(index)).equals(Spelling.fold(times.get(0)))) {
            return "";
        }
        NamedFile file = matching.files().get(index);
        String name = times.get(0);
        String time = file.field("--time", times.get(index)) + " AS " + SqlText.name(name);
        if (file.columns().stream().map(Spelling::fold).noneMatch(Spelling.fold(name)::equals)) {
            return ", " + time;
        }
        return " REPLACE (" + time + "), " + file.field("--time", name) + " AS "
                + SqlText.name(file.alias() + "_" + name);
    }

    /** One file's name for the key may be another's for something else, so the key gets a field of its own. */
    private String keyUnderCommonNames(int file) {
        StringBuilder fields = new StringBuilder();
        for (int part = 0; part < matching.keys().size(); part++) {
            String field = matching.field(matching.keys().get(part), file);
            if (hasSeveralNames(part)) {
                fields.append(", ").append(field).append(" AS ").append(commonName(part));
            }
        }
        return fields.toString();
    }

    private String commonName(int part) {
        return hasSeveralNames(part)
                ? "_merge_key_" + (part + 1)
                : SqlText.name(matching.keys().get(part).get(0));
    }

    private boolean hasSeveralNames(int part) {
        return matching.keys().get(part).stream().distinct().count() > 1;
    }
}
