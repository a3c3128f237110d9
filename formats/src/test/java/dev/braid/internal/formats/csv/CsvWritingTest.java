package dev.braid.internal.formats.csv;

import static dev.braid.internal.formats.testing.MemoryOutput.writeDocuments;
import static dev.braid.internal.formats.testing.MemoryOutput.writeRow;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Layout;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.formats.testing.MemoryOutput;
import dev.braid.internal.formats.testing.TestEnvironment;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvWritingTest {
    private final MemoryOutput output = new MemoryOutput();
    private final TestEnvironment environment = new TestEnvironment();

    @Test
    void theHeaderIsWrittenEvenWithNoRows() {
        start(columns("a", "b,c")).finish();

        assertThat(output.text()).isEqualTo("a,\"b,c\"\n");
    }

    @Test
    void queriesAreCombinedByName() {
        SinkWriter writer = start(columns("a", "b"), columns("c", "a"));
        writeRow(writer, 0, -1L, null);
        writeRow(writer, 1, List.of(1L, "x"), true);
        writer.finish();

        assertThat(output.text()).isEqualTo("a,b,c\n-1,,\ntrue,,\"[1,\"\"x\"\"]\"\n");
    }

    @Test
    void aRowOfOneNullIsNotABlankLine() {
        SinkWriter writer = start(columns("a"));
        writeRow(writer, 0, (Object) null);
        writer.finish();

        assertThat(output.text()).isEqualTo("a\n\"\"\n");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 40})
    void aFieldThatAppearsLateIsNotLost(int parcels) {
        try (SinkWriter writer = start(new Layout.Document())) {
            for (int parcel = 0; parcel < parcels; parcel++) {
                writeDocuments(
                        writer, 0, Collections.nCopies(5000, "{\"a\":12345}").toArray(String[]::new));
            }
            writeDocuments(writer, 0, "{\"l\\u0061te\":\"x\\ty\\ud800\",\"a\":1,\"a\":null,\"o\":{\"k\":\"}\"}}");
            writer.finish();
        }

        assertThat(output.text())
                .isEqualTo(
                        "a,late,o\n" + "12345,,\n".repeat(5000 * parcels) + ",x\ty\\ud800,\"{\"\"k\"\":\"\"}\"\"}\"\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "@SUM(A1)", "+A1", "-2+3+cmd|x", "\t=A1", " =A1"})
    void aFormulaIsGuardedAndCounted(String text) {
        SinkWriter writer = start(columns("=name"));
        writeRow(writer, 0, text);
        writer.finish();

        assertThat(output.text()).isEqualTo("\"'=name\"\n\"'" + text + "\"\n");
        assertThat(environment.warnings).singleElement().asString().contains("2 cells", "--keep-formulas");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-5", "+44 12", "+1 (555) 010-2000", "-1.5e-3", "-", "=", "a=b"})
    void numbersAndPhoneNumbersAreUntouched(String text) {
        SinkWriter writer = start(columns("a"));
        writeRow(writer, 0, text);
        writer.finish();

        assertThat(output.text()).isEqualTo("a\n" + text + "\n");
        assertThat(environment.warnings).isEmpty();
    }

    @Test
    void documentsAreGuardedToo() {
        SinkWriter writer = start(new Layout.Document());
        writeDocuments(writer, 0, "{\"a\":\"\\u003dA1\"}");
        writer.finish();

        assertThat(output.text()).isEqualTo("a\n\"'=A1\"\n");
        assertThat(environment.warnings).singleElement().asString().contains("1 cell ");
    }

    private static Layout columns(String... names) {
        return new Layout.Columns(List.of(names));
    }

    private SinkWriter start(Layout... layouts) {
        return CsvSinkWriter.of(output, List.of(layouts), new CsvStyle("out", (byte) ',', true), environment);
    }
}
