package dev.braid.internal.bench.kafka;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The measurements of every run, and their table. */
final class Results {
    /**
     * One process.
     *
     * @param seconds from its start until nearly all its rows were out
     * @param rate records read a second while it gave the second half of its rows, when it has been compiled
     */
    record Run(double seconds, double rate, long peakKibibytes) {}

    private final Map<String, List<Run>> runsByName = new LinkedHashMap<>();

    void add(String name, Run run) {
        runsByName.computeIfAbsent(name, unused -> new ArrayList<>()).add(run);
    }

    String table() {
        StringBuilder table = new StringBuilder(
                "| Job | Engine | Seconds | Records read a second, in the second half | Peak MiB |\n|---|---|--:|--:|--:|\n");
        runsByName.forEach((name, runs) -> table.append(String.format(
                Locale.ROOT,
                "| %s | %s | %s | %,.0f |%n",
                name,
                withRange("%.1f", sorted(runs, Run::seconds)),
                withRange("%,.0f", sorted(runs, Run::rate)),
                median(sorted(runs, Run::peakKibibytes)) / 1024)));
        return table.toString();
    }

    /** One contender's rate over another's, or nothing if either did not run. A machine's speed drifts, so it goes by round. */
    String ratio(String name, String other, String otherLabel) {
        List<Run> runs = runsByName.get(name);
        List<Run> others = runsByName.get(other);
        if (runs == null || others == null) {
            return "";
        }
        double[] ratios = IntStream.range(0, runs.size())
                .mapToDouble(round -> runs.get(round).rate() / others.get(round).rate())
                .sorted()
                .toArray();
        return "| " + name + " | " + otherLabel + " | " + withRange("%.2f", ratios) + " |\n";
    }

    private static double[] sorted(List<Run> runs, ToDoubleFunction<Run> figure) {
        return runs.stream().mapToDouble(figure).sorted().toArray();
    }

    private static double median(double[] sorted) {
        return sorted[sorted.length / 2];
    }

    private static String withRange(String format, double[] sorted) {
        return String.format(
                Locale.ROOT,
                format + " (" + format + "-" + format + ")",
                median(sorted),
                sorted[0],
                sorted[sorted.length - 1]);
    }
}
