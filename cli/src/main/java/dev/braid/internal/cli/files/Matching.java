package dev.braid.internal.cli.files;

import dev.braid.internal.core.key.Looseness;
import dev.braid.internal.core.text.ShellText;
import dev.braid.internal.profile.Column;
import dev.braid.internal.sql.parse.SqlText;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The files of a command, and the keys and times by which their records meet. */
public final class Matching {
    private final List<NamedFile> files;
    private final List<List<String>> keys;
    private final List<String> times;
    private final Set<Looseness> ignored = EnumSet.noneOf(Looseness.class);

    /** The values are those of {@code --key}, {@code --time} and {@code --ignore}. */
    public Matching(List<NamedFile> files, List<String> keys, @Nullable String time, List<String> ignored) {
        this.files = files;
        this.keys = Arguments.columns("--key", keys, files.size());
        List<List<String>> timeColumns =
                Arguments.columns("--time", time == null ? List.of() : List.of(time), files.size());
        if (timeColumns.size() > 1) {
            throw Arguments.wrong("--time names more than one column.", "For a name in each file, put = between them.");
        }
        this.times = timeColumns.isEmpty() ? List.of() : timeColumns.get(0);
        for (int file = 0; file < times.size(); file++) {
            files.get(file).timeBy(times.get(file));
        }
        for (String label : ignored) {
            this.ignored.add(Looseness.labelled(label)
                    .orElseThrow(() ->
                            Arguments.wrong("--ignore cannot be '" + label + "'.", "List case, spaces or zeros.")));
        }
    }

    public boolean hasKey() {
        return !keys.isEmpty();
    }

    public boolean hasTime() {
        return !times.isEmpty();
    }

    public boolean canBeReadAgain() {
        return files.stream().allMatch(file -> file.source().canBeReadAgain());
    }

    List<NamedFile> files() {
        return files;
    }

    /** For each part of the key, its name in each file. */
    List<List<String>> keys() {
        return keys;
    }

    /** The name of the time column in each file; none if there is no {@code --time}. */
    List<String> times() {
        return times;
    }

    boolean isLoose() {
        return !ignored.isEmpty();
    }

    /** A file's column for one part of the key, as it is spelled there. */
    String field(List<String> part, int file) {
        return files.get(file).field("--key", part.get(file));
    }

    /** The expression that is compared in place of a part of the key. */
    String loosened(String part) {
        if (!isLoose()) {
            return part;
        }
        String labels = ignored.stream().map(Looseness::label).collect(Collectors.joining(","));
        return "loose_key(" + part + (ignored.equals(Looseness.ALL) ? "" : ", " + SqlText.text(labels)) + ")";
    }

    /** Refuses an option that goes by time if no time was named, and offers the likely columns. */
    void requireTime(String option) {
        if (hasTime()) {
            return;
        }
        List<String> likely = files.stream()
                .flatMap(file -> file.glimpse().timeColumns().stream().limit(1))
                .map(Column::name)
                .toList();
        throw Arguments.wrong(
                option + " needs to know which column has each record's time.",
                likely.size() == files.size()
                        ? "Add --time " + ShellText.of(Arguments.spell(likely)) + ", or name another column."
                        : "Name it with --time.");
    }

    /** The statements that declare every file, the first as a stream and the others as this kind. */
    String declarations(String kindOfOthers) {
        StringBuilder statements = new StringBuilder();
        for (NamedFile file : files) {
            statements
                    .append(file.declaration(statements.isEmpty() ? "STREAM" : kindOfOthers))
                    .append('\n');
        }
        return statements + "\n";
    }

    /** The first of the expressions that is not null. */
    static String firstOf(List<String> expressions) {
        List<String> distinct = expressions.stream().distinct().toList();
        return distinct.size() == 1 ? distinct.get(0) : "coalesce(" + String.join(", ", distinct) + ")";
    }
}
