package dev.braid.internal.formats.json;

import static dev.braid.internal.formats.testing.MemoryOutput.writeDocuments;
import static dev.braid.internal.formats.testing.MemoryOutput.writeRow;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Layout;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.formats.testing.MemoryOutput;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonWritingTest {
    private static final List<Layout> LAYOUTS =
            List.of(new Layout.Columns(List.of("n", "say \"it\"")), new Layout.Document());

    private final MemoryOutput output = new MemoryOutput();

    @Test
    void linesHoldEveryColumnInOrder() {
        SinkWriter writer = JsonSinkWriter.lines(output, LAYOUTS);
        writeRow(writer, 0, null, "a\nb");
        writeDocuments(writer, 1, "{\"x\":1.50}");
        writeRow(writer, 0, List.of(1L, true), LocalDate.of(2024, 12, 31));
        writeRow(writer, 0, -2.5, "plain");
        writer.finish();

        assertThat(output.text()).isEqualTo("""
                        {"n":null,"say \\"it\\"":"a\\nb"}
                        {"x":1.50}
                        {"n":[1,true],"say \\"it\\"":"2024-12-31"}
                        {"n":-2.5,"say \\"it\\"":"plain"}
                        """);
    }

    @Test
    void anArrayHasCommasBetweenParcels() {
        SinkWriter writer = JsonSinkWriter.array(output, LAYOUTS);
        writeDocuments(writer, 1);
        writeDocuments(writer, 1, "{\"x\":1}", "{}");
        writeDocuments(writer, 1, "{\"x\":3}");
        writer.finish();

        assertThat(output.text()).isEqualTo("[\n{\"x\":1},\n{},\n{\"x\":3}\n]\n");
    }

    @Test
    void anArrayOfNoRowsIsStillAnArray() {
        JsonSinkWriter.array(output, LAYOUTS).finish();

        assertThat(output.text()).isEqualTo("[]\n");
    }
}
