package dev.braid.internal.formats.layout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A header's names, made fit for a query: none is padded, broken over lines, empty or repeated.
 *
 * @param renamings a phrase for each name that had to be made up
 */
public record ColumnNames(List<String> names, List<String> renamings) {
    private static final int RENAMINGS_SHOWN = 5;

    public static ColumnNames of(List<String> header) {
        List<String> plain = new ArrayList<>();
        for (String written : header) {
            plain.add(plain(written));
        }
        Set<String> reserved = new HashSet<>(plain);
        Map<String, Integer> timesSeen = new HashMap<>();
        List<String> names = new ArrayList<>();
        List<String> renamings = new ArrayList<>();
        for (String written : plain) {
            int position = names.size() + 1;
            int times = timesSeen.getOrDefault(written, 0) + 1;
            timesSeen.put(written, times);
            String name = written;
            if (written.isEmpty() || times > 1) {
                String stem = written.isEmpty() ? "column" : written;
                int suffix = written.isEmpty() ? position : times;
                while (!reserved.add(stem + "_" + suffix)) {
                    suffix++;
                }
                name = stem + "_" + suffix;
                renamings.add("column " + position + " is called '" + name + "'");
            }
            names.add(name);
        }
        return new ColumnNames(List.copyOf(names), List.copyOf(renamings));
    }

    /** What to tell the user, if any name was made up. */
    public @Nullable String warning(String file) {
        if (renamings.isEmpty()) {
            return null;
        }
        List<String> shown = renamings.subList(0, Math.min(renamings.size(), RENAMINGS_SHOWN));
        return "The header of " + file + " has empty or repeated names, so " + String.join(", ", shown)
                + (shown.size() < renamings.size() ? ", and so on." : ".")
                + " If the names are on another line, set HEADER_ROW.";
    }

    /** Nobody can type a no-break space or a line break into a query, or see that one is needed. */
    private static String plain(String written) {
        return written.replace("\r\n", " ")
                .replace('\n', ' ')
                .replace('\u00A0', ' ')
                .replace("\uFEFF", "")
                .strip();
    }
}
