package dev.braid.internal.parquet;

import static dev.braid.internal.formats.testing.MemoryOutput.writeDocuments;
import static dev.braid.internal.formats.testing.MemoryOutput.writeRow;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Layout;
import dev.braid.connector.Selection;
import dev.braid.connector.SinkWriter;
import dev.braid.error.BraidException;
import dev.braid.internal.formats.plugin.FormatPlugin;
import dev.braid.internal.formats.read.Records;
import dev.braid.internal.formats.testing.MemoryOutput;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.internal.formats.testing.Transcript;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest {
    private final TestEnvironment environment = new TestEnvironment();
    private final MemoryOutput output = new MemoryOutput();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"none", "snappy", "gzip", "zstd", "lz4_raw"})
    void everyValueIsReadBackAsItWas(String codec) throws IOException {
        Map<String, Object> record = new LinkedHashMap<>();
        record.put("whole", Long.MIN_VALUE);
        record.put("short", new BigDecimal("-10.50"));
        record.put("long", new BigDecimal("-12345678901234567890.123"));
        record.put("double", 0.1);
        record.put("text", "007 😀");
        record.put("half", "\uD800");
        record.put("truth", true);
        record.put("day", LocalDate.parse("1969-12-31"));
        record.put("micros", Instant.parse("1500-01-01T00:00:00.000001Z"));
        record.put("nanos", Instant.parse("1969-12-31T23:59:59.999999999Z"));
        record.put("local", "2024-12-31 10:00:00");
        record.put("nested", Map.of("lists", List.of(Arrays.asList(1L, null), List.of()), "empty", Map.of()));
        try (SinkWriter writer = start(new Layout.Columns(List.copyOf(record.keySet())), "COMPRESSION", codec)) {
            writeRow(writer, 0, record.values().toArray());
            writer.finish();
        }

        assertThat(open(output.bytes()).sample()).containsExactly(record);
        assertThat(environment.warnings).isEmpty();
    }

    @Test
    void aTypeOrFieldThatComesLateLosesNothing() throws IOException {
        try (SinkWriter writer = start(new Layout.Document())) {
            String early = "{\"n\":1,\"id\":7,\"any\":[1],\"o\":{\"a\":1}}";
            writeDocuments(writer, 0, Collections.nCopies(3000, early).toArray(String[]::new));
            writeDocuments(writer, 0, "{\"late\":true,\"n\":2.5,\"id\":\"x\",\"any\":\"one\",\"o\":{\"b\":2}}");
            writer.finish();
        }

        assertThat(read(output.bytes(), "n", "ID", "any", "o", "late"))
                .hasSize(3001)
                .startsWith("1: [1.0,\"7\",[1],{\"a\":1,\"b\":null},null]")
                .endsWith("3001: [2.5,\"x\",\"one\",{\"a\":null,\"b\":2},true]");
        assertThat(environment.warnings).singleElement().asString().contains("every value of 'id', 'any', so");
    }

    @Test
    void numbersThatNoTypeHoldsAreText() throws IOException {
        try (SinkWriter writer = start(new Layout.Columns(List.of("wide", "mixed")))) {
            writeRow(writer, 0, new BigDecimal("1".repeat(39)), 0.5);
            writeRow(writer, 0, 1L, 9007199254740993L);
            writer.finish();
        }

        assertThat(read(output.bytes(), "wide", "mixed"))
                .containsExactly("1: [\"" + "1".repeat(39) + "\",\"0.5\"]", "2: [\"1\",\"9007199254740993\"]");
    }

    @Test
    void onlyTheColumnsInUseAreReadAndDamageToOneIsReported() throws IOException {
        try (SinkWriter writer = start(new Layout.Columns(List.of("a", "b")), "COMPRESSION", "none")) {
            writeRow(writer, 0, "kept", "spoilt");
            writer.finish();
        }
        byte[] damaged = new String(output.bytes(), ISO_8859_1)
                .replace("spoilt", "SPOILT")
                .getBytes(ISO_8859_1);

        assertThat(read(damaged, "a")).containsExactly("1: [\"kept\"]");
        assertThat(read(damaged)).containsExactly("1: ]");
        assertThatThrownBy(() -> read(damaged, "b"))
                .hasMessageContaining("from row 1, is damaged")
                .hasMessageContaining("checksum");
    }

    @Test
    void damageAnywhereNeverGivesAnUnwordedFailure() throws IOException {
        try (SinkWriter writer = start(new Layout.Document())) {
            writeDocuments(writer, 0, "{\"a\":[1.5,2]}", "{\"b\":\"x\"}", "{\"b\":\"x\"}", "{\"b\":\"x\"}");
            writer.finish();
        }
        int refusals = 0;
        for (int at = 0; at < output.bytes().length; at += 3) {
            byte[] damaged = output.bytes();
            damaged[at] ^= (byte) (1 << (at % Byte.SIZE));
            try {
                read(damaged, "a", "b");
            } catch (BraidException worded) {
                refusals++;
            }
        }

        assertThat(refusals).isGreaterThan(output.bytes().length / 9);
    }

    @Test
    void recordsWithNoFieldsAreStillRecords() throws IOException {
        try (SinkWriter writer = start(new Layout.Document())) {
            writeDocuments(writer, 0, "{}", "{}");
            writer.finish();
        }
        Selection whole = Transcript.wholeRecordAnd();

        assertThat(new Transcript(whole).readAll(open(output.bytes()).read(0, whole)).entries)
                .containsExactly("1: [{}]", "2: [{}]");
    }

    @Test
    void aResultWithNoRowsKeepsItsColumns() throws IOException {
        try (SinkWriter writer = start(new Layout.Columns(List.of("a")))) {
            writer.finish();
        }

        assertThat(open(output.bytes()).columns()).contains(List.of("a"));
        assertThat(read(output.bytes(), "a")).isEmpty();
        assertThat(read(new byte[0])).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "'a,b', it holds text",
        "'{}', it holds JSON",
        "PAR1 and no more, it has no footer",
        "PARE, is encrypted"
    })
    void aFileThatIsSomethingElseIsNamedAsThat(String content, String reason) {
        assertThatThrownBy(() -> open(content.getBytes(UTF_8)))
                .isInstanceOf(BraidException.class)
                .hasMessageContaining(reason);
    }

    private SinkWriter start(Layout layout, String... properties) {
        return new ParquetPlugin()
                .prepare("'a.parquet'", TestEnvironment.endpoint("a", folder, properties), environment)
                .start(output, List.of(layout));
    }

    private Records open(byte[] content) throws IOException {
        Path file = Files.write(folder.resolve("a.parquet"), content);
        return new ParquetPlugin()
                .read(
                        List.of(new FormatPlugin.InputFile("a.parquet", file)),
                        TestEnvironment.endpoint("a", folder),
                        environment);
    }

    private List<String> read(byte[] content, String... names) throws IOException {
        Selection selection = Transcript.select(names);
        return new Transcript(selection).readAll(open(content).read(0, selection)).entries;
    }
}
