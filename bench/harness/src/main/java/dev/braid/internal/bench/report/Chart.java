package dev.braid.internal.bench.report;

import dev.braid.internal.bench.engine.Engines;
import dev.braid.internal.bench.measure.Spread;
import dev.braid.internal.bench.workload.Group;
import dev.braid.internal.bench.workload.Workload;
import java.util.List;
import java.util.Locale;

/** Draws times as bars, in a panel for each group. It has no background, and its colours suit a light or dark page. */
public final class Chart {
    private static final int PANEL_WIDTH = 440;
    private static final int NAME_WIDTH = 104;
    private static final int LONGEST_BAR = 285;
    private static final int TOP = 78;
    private static final int SMALLEST_BAR_PITCH = 12;
    private static final int LARGEST_BAR_PITCH = 22;
    private static final int GAP = 8;
    private static final int LEGEND_PITCH = 105;
    private static final String INK = "#7d8590";

    private final StringBuilder shapes = new StringBuilder();

    private Chart() {}

    public static String svg(List<Result> results) {
        List<Group> groups = results.stream()
                .map(result -> result.workload().group())
                .distinct()
                .sorted()
                .toList();
        List<Results> panels = groups.stream()
                .map(group -> Results.where(results, result -> result.workload().group() == group))
                .toList();
        int height = panels.stream()
                .mapToInt(panel -> panel.all().size() * SMALLEST_BAR_PITCH
                        + panel.workloads().size() * GAP)
                .max()
                .orElseThrow();
        Chart chart = new Chart();
        chart.drawLegend(new Results(results).engines());
        for (int i = 0; i < panels.size(); i++) {
            chart.drawPanel(groups.get(i), panels.get(i), i * PANEL_WIDTH, height);
        }
        return String.format(Locale.ROOT, """
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" role="img"
                     font-family="sans-serif" font-size="12" fill="%3$s">
                  <title>Seconds that each engine took on each workload</title>
                %4$s</svg>
                """, panels.size() * PANEL_WIDTH, TOP + height, INK, chart.shapes);
    }

    private void drawLegend(List<String> engines) {
        draw("<text x=\"4\" y=\"14\">Median seconds, with the range as a line. Shorter is better.</text>");
        for (int i = 0; i < engines.size(); i++) {
            int x = 4 + i * LEGEND_PITCH;
            draw("<rect x=\"%d\" y=\"25\" width=\"11\" height=\"11\" fill=\"%s\"/>", x, colour(engines.get(i)));
            draw("<text x=\"%d\" y=\"35\">%s</text>", x + 16, Engines.title(engines.get(i)));
        }
    }

    /** Each panel has a scale of its own, and is stretched towards the height of the tallest. */
    private void drawPanel(Group group, Results results, int left, int height) {
        draw(
                "<text x=\"%d\" y=\"%d\" font-size=\"14\" font-weight=\"bold\">The %s workloads</text>",
                left + 4, TOP - 14, group);
        double slowest = results.all().stream()
                .mapToDouble(result -> result.samples().seconds().most())
                .max()
                .orElseThrow();
        int bars = results.engines().size();
        int rowHeight = height / results.workloads().size();
        int pitch = Math.min(LARGEST_BAR_PITCH, (rowHeight - GAP) / bars);
        int top = TOP;
        for (Workload workload : results.workloads()) {
            draw(
                    "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>",
                    left + NAME_WIDTH - 6, top + bars * pitch / 2 + 3, workload);
            for (int i = 0; i < bars; i++) {
                String engine = results.engines().get(i);
                Spread seconds = results.samples(workload, engine).seconds();
                drawBar(engine, seconds, LONGEST_BAR / slowest, left + NAME_WIDTH, top + i * pitch, pitch - 2);
            }
            top += rowHeight;
        }
    }

    private void drawBar(String engine, Spread seconds, double scale, int x, int y, int thickness) {
        int middle = y + thickness / 2;
        draw(
                "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>",
                x, y, scale * seconds.median(), thickness, colour(engine));
        draw(
                "<path d=\"M%.1f %dH%.1f\" stroke=\"%s\" stroke-width=\"1.5\"/>",
                x + scale * seconds.least(), middle, x + scale * seconds.most(), INK);
        draw(
                "<text x=\"%.1f\" y=\"%d\" font-size=\"11\">%.2f</text>",
                x + scale * seconds.most() + 4, middle + 4, seconds.median());
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private void draw(String shape, Object... values) {
        shapes.append("  ").append(String.format(Locale.ROOT, shape, values)).append('\n');
    }

    private static String colour(String engine) {
        return switch (engine) {
            case Engines.BRAID -> "#2f81f7";
            case Engines.DUCKDB -> "#e3a008";
            case Engines.FLINK -> "#d96ba8";
            default -> "#3fb9a0";
        };
    }
}
