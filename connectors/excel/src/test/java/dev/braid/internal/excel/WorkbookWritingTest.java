package dev.braid.internal.excel;

import static dev.braid.internal.formats.testing.MemoryOutput.writeDocuments;
import static dev.braid.internal.formats.testing.MemoryOutput.writeRow;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Layout;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.excel.write.WorkbookWriter;
import dev.braid.internal.formats.testing.MemoryOutput;
import dev.braid.internal.formats.testing.TestEnvironment;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkbookWritingTest {
    private static final Layout ID_AND_VALUE = new Layout.Columns(List.of("id", "value"));

    private final TestEnvironment environment = new TestEnvironment();
    private final MemoryOutput output = new MemoryOutput();

    @TempDir
    Path folder;

    @Test
    void everyValueIsReadBackAsItWas() throws IOException {
        List<Object> values = List.of(
                "=1+1",
                "007",
                " <a> & _x0041_ _x0041\r\n\u0001 😀 \uD800",
                new BigDecimal("10.50"),
                123_456_789_012L,
                true,
                LocalDate.parse("2024-12-31"));
        try (SinkWriter writer = start(100, ID_AND_VALUE)) {
            values.forEach(value -> writeRow(writer, 0, 1L, value));
            writer.finish();
        }

        assertThat(Book.open(saved(), environment).sample())
                .extracting(record -> record.get("value"))
                .isEqualTo(values);
        assertThat(part("xl/worksheets/sheet1.xml")).doesNotContain("<f>").contains("state=\"frozen\"", "A1:B8");
    }

    @Test
    void whatASheetWouldRoundIsTextAndAColumnOfDatesIsDates() throws IOException {
        try (SinkWriter writer = start(100, new Layout.Columns(List.of("id", "day", "note", "at")))) {
            writeRow(writer, 0, 1234567890123456L, "2024-12-31", "2024-12-31", Instant.parse("2024-12-31T12:00:00Z"));
            writeRow(writer, 0, 1L, "2024-12-31 06:00:00", "soon", Instant.parse("2024-12-31T12:00:00.000001Z"));
            writer.finish();
        }

        assertThat(part("xl/worksheets/sheet1.xml"))
                .contains("<v>45657</v>", "<v>45657.25</v>", "<v>45657.5</v>")
                .contains(">1234567890123456</t>", ">2024-12-31</t>", ">2024-12-31T12:00:00.000001Z</t>");
    }

    @Test
    void rowsGoOnToFurtherSheetsAndALateFieldIsKept() throws IOException {
        try (SinkWriter writer = start(3, new Layout.Document())) {
            writeDocuments(writer, 0, "{\"a\":1}", "{\"a\":2}", "{\"b\":[3],\"a\":3}");
            writer.finish();
        }

        assertThat(environment.warnings).singleElement().asString().contains("go on from 'Rows' to 'Rows (2)'");
        assertThat(sheet("Rows")).containsExactly("[a, b]", "2: [1,null]", "3: [2,null]");
        assertThat(sheet("Rows (2)")).containsExactly("[a, b]", "2: [3,\"[3]\"]");
    }

    @Test
    void theRestOfALongTextIsOnASheetOfItsOwn() throws IOException {
        String first = "a".repeat(32_766);
        try (SinkWriter writer = start(100, ID_AND_VALUE)) {
            writeRow(writer, 0, 1L, first + "😀z");
            writer.finish();
        }

        assertThat(environment.warnings).singleElement().asString().contains("B2 of 'Rows'", "'Long text'");
        assertThat(Book.open(saved(), environment).sample().get(0)).containsEntry("value", first);
        assertThat(Book.open(saved(), environment, "SHEET", "Long text").sample())
                .containsExactly(Map.of("Sheet", "Rows", "Cell", "B2", "Piece", 2L, "Text", "😀z"));
    }

    @Test
    void eachQueryHasASheetEvenWithNoRows() throws IOException {
        try (SinkWriter writer = start(100, ID_AND_VALUE, new Layout.Columns(List.of("none")))) {
            writeRow(writer, 0, 1L, 2L);
            writer.finish();
        }

        assertThat(sheet("Rows 1")).containsExactly("[id, value]", "2: [1,2]");
        assertThat(sheet("Rows 2")).containsExactly("[none]");
    }

    private SinkWriter start(int mostRows, Layout... layouts) {
        return new WorkbookWriter(output, "'book.xlsx'", List.of(layouts), environment, mostRows);
    }

    private Path saved() throws IOException {
        return Files.write(folder.resolve("book.xlsx"), output.bytes());
    }

    private List<String> sheet(String name) throws IOException {
        return Book.read(saved(), environment, "SHEET", name);
    }

    private String part(String name) throws IOException {
        try (ZipFile zip = new ZipFile(saved().toFile())) {
            return new String(zip.getInputStream(zip.getEntry(name)).readAllBytes(), UTF_8);
        }
    }
}
