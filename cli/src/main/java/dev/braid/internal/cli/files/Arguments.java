package dev.braid.internal.cli.files;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.Durations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Reads the values of options that name columns or amounts. */
final class Arguments {
    private Arguments() {}

    /**
     * Reads the like of {@code id,day=date}: columns separated by commas, each with one name for all the files or one for
     * each. Backticks enclose a name that has a comma or an equals sign.
     *
     * @return for each column, its name in each file
     */
    static List<List<String>> columns(String option, List<String> values, int fileCount) {
        List<List<String>> columns = new ArrayList<>();
        for (String value : values) {
            for (String column : split(value, ',')) {
                List<String> names =
                        split(column, '=').stream().map(Arguments::unquoted).toList();
                if (names.contains("") || (names.size() != 1 && names.size() != fileCount)) {
                    throw wrong(
                            option + " cannot be '" + value + "'.",
                            "Give one name, or with = between them one for each of the " + fileCount + " files.");
                }
                columns.add(names.size() == 1 ? Collections.nCopies(fileCount, names.get(0)) : names);
            }
        }
        return columns;
    }

    /** The names as {@link #columns} reads them. */
    static String spell(List<String> names) {
        boolean same = names.stream().map(Spelling::fold).distinct().count() == 1;
        return (same ? names.subList(0, 1) : names)
                .stream()
                        .map(name -> name.matches("[^,=`]*") ? name : "`" + name.replace("`", "``") + "`")
                        .collect(Collectors.joining("="));
    }

    /** A duration as a script spells it. */
    static String duration(String option, String value) {
        return Durations.format(Durations.parse(value)
                .orElseThrow(() -> wrong(
                        option + " cannot be '" + value + "'.", "Give a duration, such as 500ms, 30s, 5m, 2h or 1d.")));
    }

    static BraidException wrong(String problem, String fix) {
        return new BraidException(ErrorCode.INVALID_ARGUMENT, problem, fix);
    }

    private static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int at = 0; at < text.length(); at++) {
            quoted ^= text.charAt(at) == '`';
            if (!quoted && text.charAt(at) == separator) {
                parts.add(text.substring(start, at));
                start = at + 1;
            }
        }
        parts.add(text.substring(start));
        return parts;
    }

    private static String unquoted(String written) {
        String name = written.strip();
        return name.length() > 1 && name.startsWith("`") && name.endsWith("`")
                ? name.substring(1, name.length() - 1).replace("``", "`")
                : name;
    }
}
