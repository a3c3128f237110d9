package dev.braid.internal.cli.files;

import dev.braid.internal.sql.parse.SqlText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The script of {@code braid reconcile}.
 *
 * @param many the files in which a key may repeat, as they were typed
 * @param within as it was typed
 */
public record ReconcileScript(
        Matching matching,
        ComparedColumns comparisons,
        List<String> many,
        boolean keepLast,
        @Nullable String within) {

    public String text() {
        List<NamedFile> files = matching.files();
        Set<NamedFile> repeating = new HashSet<>();
        many.forEach(name -> repeating.add(NamedFile.find("--many", name, files)));
        StringJoiner inputs = new StringJoiner(",\n  ");
        for (int file = 0; file < files.size(); file++) {
            inputs.add(SqlText.name(files.get(file).alias()) + " KEY (" + key(file) + ")"
                    + (repeating.contains(files.get(file)) ? " MANY" : ""));
        }
        StringJoiner clauses = new StringJoiner("\n  ", "(\n  ", "\n)").add(inputs.toString());
        List<String> items = comparisons.items(repeating);
        if (!items.isEmpty()) {
            clauses.add("COMPARE (" + String.join(", ", items) + ")");
        }
        if (keepLast) {
            clauses.add("KEEP LAST");
        }
        if (within != null) {
            matching.requireTime("--within");
            clauses.add("WITHIN " + Arguments.duration("--within", within));
        } else if (matching.hasTime()) {
            throw Arguments.wrong(
                    "--time does not say how close in time a key's records must be.", "Add the like of --within 5m.");
        }
        StringJoiner selected = new StringJoiner(", ").add("*" + keyAsSpelled());
        comparisons.sums(repeating).forEach(selected::add);
        return matching.declarations("STREAM") + "SELECT " + selected + " FROM RECONCILE" + clauses + ";\n";
    }

    private String key(int file) {
        StringJoiner parts = new StringJoiner(", ");
        for (List<String> part : matching.keys()) {
            String unused = matching.field(part, file);
            parts.add(matching.loosened(SqlText.name(part.get(file))));
        }
        return parts.toString();
    }

    /** A loose key is only for matching, and must not show in the rows. */
    private String keyAsSpelled() {
        if (!matching.isLoose()) {
            return "";
        }
        List<String> parts = new ArrayList<>();
        for (List<String> part : matching.keys()) {
            parts.add(Matching.firstOf(IntStream.range(0, part.size())
                    .mapToObj(file -> matching.field(part, file))
                    .toList()));
        }
        String key = parts.size() == 1 ? parts.get(0) : "array_create(" + String.join(", ", parts) + ")";
        return " REPLACE (" + key + " AS _key)";
    }
}
