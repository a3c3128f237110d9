package dev.braid.internal.html;

import static dev.braid.internal.formats.testing.MemoryOutput.writeDocuments;
import static dev.braid.internal.formats.testing.MemoryOutput.writeRow;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Layout;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.formats.testing.MemoryOutput;
import dev.braid.internal.formats.testing.TestEnvironment;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the page is given. {@code web/tests/report.spec.ts} tests what it makes of that. */
class PageWriterTest {
    private static final int ROOM_BYTES = 20_000;
    private static final Layout RECONCILED = new Layout.Columns(
            List.of("amount", "_status", "_diff"),
            new Layout.Verdicts("_status", "_diff", null, Map.of("amount", List.of("amount"))));

    private final TestEnvironment environment = new TestEnvironment();
    private final MemoryOutput output = new MemoryOutput();

    @Test
    void aRowHasItsNumberStatusDifferencesAndEveryDigit() {
        try (PageWriter writer = start(RECONCILED)) {
            writeRow(writer, 0, 12_345_678_901_234_567L, "matched", List.of());
            writeRow(writer, 0, new BigDecimal("1.50"), "mismatch", List.of("amount"));
            writer.finish();
        }

        assertThat(data())
                .contains("[1,0,[],[\"12345678901234567\",\"matched\",\"[]\"]]")
                .contains("[2,1,[0],[\"1.50\",\"mismatch\",")
                .contains("\"numeric\":[true,false,false]");
        assertThat(environment.warnings).isEmpty();
    }

    @Test
    void rowsThatNeedAttentionPushOutMatchedOnesHoweverLateTheyCome() {
        try (PageWriter writer = start(RECONCILED)) {
            writeRows(writer, 1000, "matched");
            writeRows(writer, 1000, "missing");
            writeRows(writer, 3, "duplicate");
            writer.finish();
        }

        assertThat(kept("duplicate")).isEqualTo(3);
        assertThat(kept("matched")).isPositive().isLessThan(kept("missing") / 10);
        assertThat(data()).contains("\"total\":1000", "\n[1,0,", "\n[1001,1,", "\n[2003,2,");
        assertThat(data().length()).isLessThan(ROOM_BYTES);
        assertThat(environment.warnings).singleElement().asString().contains("all 2,003 rows");
    }

    @Test
    void markupIsNeverMarkup() {
        String markup = "</script><!-- data --><script>{{script-hash}}";
        try (PageWriter writer = start(new Layout.Columns(List.of(markup)))) {
            writeRow(writer, 0, markup);
            writer.summarize(new Tally(Map.of(), List.of(), Map.of(markup, 1L), List.of(markup)));
            writer.finish();
        }

        assertThat(data()).doesNotContain("<");
        assertThat(JsonText.parse(data()).toString().split(markup.replace("{", "\\{"), -1))
                .hasSize(5);
    }

    @Test
    void aLateFieldIsKeptAndWhatIsTooLongOrWideIsCutAndSaidToBe() {
        String wide = IntStream.range(0, 600)
                .mapToObj(column -> "\"c" + column + "\":1")
                .collect(Collectors.joining(",", "{", "}"));
        try (PageWriter writer = start(new Layout.Document())) {
            writeDocuments(writer, 0, "{\"a\":1}", "{\"b\":\"" + "😀".repeat(2001) + "\"}", wide);
            writer.finish();
        }

        assertThat(data())
                .contains("[null,\"" + "😀".repeat(2000) + "…\"]", "\"cutCells\":1", "\"lacksColumns\":true", "c497")
                .doesNotContain("c498");
    }

    private PageWriter start(Layout layout) {
        return new PageWriter(output, "'r.html'", List.of(layout), environment, ROOM_BYTES);
    }

    private static void writeRows(PageWriter writer, int count, String status) {
        IntStream.range(0, count).forEach(row -> writeRow(writer, 0, 1L, status, List.of()));
    }

    private long kept(String status) {
        return data().lines()
                .filter(line -> line.startsWith("[") && line.contains(status))
                .count();
    }

    private String data() {
        String page = output.text();
        int start = page.indexOf("{\"tally\"");
        return page.substring(start, page.indexOf("</script>", start));
    }
}
