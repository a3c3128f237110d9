package dev.braid.internal.formats.table;

import static dev.braid.internal.formats.testing.MemoryOutput.writeDocuments;
import static dev.braid.internal.formats.testing.MemoryOutput.writeRow;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Layout;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.formats.testing.MemoryOutput;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
    private static final Layout NAME_AND_COUNT = new Layout.Columns(List.of("name", "n"));

    private final MemoryOutput output = new MemoryOutput();

    @Test
    void columnsLineUpByDisplayWidthWithNumbersToTheRight() {
        SinkWriter writer = start(NAME_AND_COUNT);
        writeRow(writer, 0, "東京都", 5L);
        writeRow(writer, 0, "cafe\u0301", 1200L);
        writeRow(writer, 0, "😀", null);
        writer.finish();

        assertThat(output.text().lines())
                .containsExactly("name       n", "------  ----", "東京都     5", "cafe\u0301    1200", "😀");
    }

    @Test
    void controlCharactersAreSpelledOut() {
        SinkWriter writer = start(new Layout.Document());
        writeDocuments(writer, 0, "{\"a\\n\":\"\\u001b[2J\\u202e\\t\"}");
        writer.finish();

        assertThat(output.text().lines()).containsExactly("a\\n", "-".repeat(17), "\\u001b[2J\\u202e\\t");
    }

    @Test
    void eachQueryHasATableEvenWithNoRows() {
        SinkWriter writer =
                start(NAME_AND_COUNT, new Layout.Columns(List.of("x")), new Layout.Columns(List.of("none")));
        writeRow(writer, 0, "a", 1L);
        writeRow(writer, 1, "y");
        writeRow(writer, 0, "b", 2L);
        writer.finish();

        assertThat(output.text().lines())
                .containsExactly("name  n", "----  -", "a     1", "b     2", "", "x", "-", "y", "", "none", "----");
    }

    @Test
    void flushShowsWhatItHasAndANewFieldBringsANewHeader() {
        SinkWriter writer = start(new Layout.Document());
        writeDocuments(writer, 0, "{\"a\":1}");
        writer.flush();
        assertThat(output.text().lines()).containsExactly("a", "-", "1");

        writeDocuments(writer, 0, "{\"a\":2}");
        writer.flush();
        writeDocuments(writer, 0, "{\"b\":true}");
        writer.finish();

        assertThat(output.text().lines()).containsExactly("a", "-", "1", "2", "", "a  b", "-  ----", "   true");
    }

    @Test
    void rowsAreHeldOnlyAThousandAtATimeAndNoValueIsCut() {
        SinkWriter writer = start(NAME_AND_COUNT);
        for (int row = 0; row < 1000; row++) {
            writeRow(writer, 0, row == 0 ? "x".repeat(500) : "y", 1L);
        }

        assertThat(output.text().lines()).hasSize(1002).contains("x".repeat(500) + "  1");
    }

    private SinkWriter start(Layout... layouts) {
        return new TableSinkWriter(output, List.of(layouts), false);
    }
}
