package dev.braid.internal.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.braid.connector.Layout;
import dev.braid.connector.Selection;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.testing.BytesInput;
import dev.braid.internal.formats.testing.MemoryOutput;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.internal.formats.testing.Transcript;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the hand-written scanner and encoder to FastCSV. */
class CsvAgreementTest {
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final Selection SELECTION = Transcript.select(Selection.Reading.TEXT, NAMES);
    private static final CsvOptions AS_IT_STANDS = CsvOptions.of(
            TestEnvironment.endpoint("in", Path.of(""), "HEADER_ROW", "1", "EXTRA_ROWS", "keep", "TRIM", "false"));
    private static final String[] PIECES = {
        "x", "eight by", "12", ",", ";", "\t", "\"", "\"\"", "\n", "\r\n", " ", "\\", "é", "😀", "\u007f"
    };

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Boolean.getBoolean("braid.long") ? 300 : 12);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void rowsAreReadAsFastCsvReadsThemHoweverTheyAreCut(int seed) throws IOException {
        Random random = new Random(seed);
        char delimiter = ",;\t".charAt(seed % 3);
        StringWriter text = new StringWriter();
        try (CsvWriter writer = CsvWriter.builder()
                .fieldSeparator(delimiter)
                .lineDelimiter(seed % 2 == 0 ? LineDelimiter.LF : LineDelimiter.CRLF)
                .quoteStrategy(seed % 4 == 0 ? QuoteStrategies.ALWAYS : QuoteStrategies.EMPTY)
                .build(text)) {
            writer.writeRecord(NAMES);
            for (int row = 0; row < 1000; row++) {
                writer.writeRecord(cells(random));
            }
        }
        List<String> expected = new ArrayList<>();
        for (CsvRecord record : parse(text.toString(), delimiter).subList(1, 1001)) {
            if (!String.join("", record.getFields()).matches("[ \t]*")) {
                List<String> values = record.getFields().stream()
                        .map(cell -> cell.isEmpty() ? null : cell)
                        .toList();
                expected.add(record.getStartingLineNumber() + ": " + JsonWriter.toJson(values));
            }
        }

        byte[] content = text.toString().getBytes(UTF_8);
        assertThat(read(BytesInput.whole(content), delimiter).entries).isEqualTo(expected);
        assertThat(read(BytesInput.inPieces(content, seed * 5), delimiter).entries)
                .isEqualTo(expected);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void inNoiseEveryAcceptedRowIsFastCsvsAndNoTextIsLost(int seed) throws IOException {
        Random random = new Random(seed);
        StringBuilder noise = new StringBuilder();
        for (int count = 0; count < 8000; count++) {
            noise.append(PIECES[random.nextInt(PIECES.length)]);
        }
        byte[] content = ("a,b,c\n" + noise).getBytes(UTF_8);

        Transcript whole = read(BytesInput.whole(content), ',');

        assertThat(read(BytesInput.inPieces(content, seed * 5), ',').exactly).isEqualTo(whole.exactly);
        assertThat(whole.details).hasSizeGreaterThan(50);
        for (int index = 0; index < whole.rows.size(); index++) {
            List<String> fields = parse(whole.rawTexts.get(index), ',').get(0).getFields();
            for (int cell = 0; cell < NAMES.size(); cell++) {
                boolean isEmpty = cell >= fields.size() || fields.get(cell).isEmpty();
                assertThat(whole.rows.get(index).value(cell)).isEqualTo(isEmpty ? null : fields.get(cell));
            }
        }
        assertThat(letters(String.join("", whole.entries))).isEqualTo(letters(noise.toString()));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void fastCsvReadsBackWhatIsWritten(int seed) throws IOException {
        Random random = new Random(seed);
        char delimiter = ",;\t".charAt(seed % 3);
        MemoryOutput output = new MemoryOutput();
        SinkWriter writer = CsvSinkWriter.of(
                output,
                List.of(new Layout.Columns(NAMES)),
                new CsvStyle("out", (byte) delimiter, false),
                new TestEnvironment());
        List<List<String>> expected = new ArrayList<>(List.of(NAMES));
        for (int row = 0; row < 300; row++) {
            List<String> cells = cells(random);
            expected.add(cells);
            MemoryOutput.writeRow(writer, 0, cells.toArray());
        }
        writer.finish();

        assertThat(parse(output.text(), delimiter).stream()
                        .map(CsvRecord::getFields)
                        .toList())
                .isEqualTo(expected);
    }

    private static long letters(String text) {
        return text.chars().filter(character -> character == 'x').count();
    }

    private static List<String> cells(Random random) {
        List<String> cells = new ArrayList<>();
        while (cells.size() < NAMES.size()) {
            StringBuilder cell = new StringBuilder();
            for (int count = random.nextInt(4); count > 0; count--) {
                cell.append(PIECES[random.nextInt(PIECES.length)]);
            }
            cells.add(cell.toString());
        }
        return cells;
    }

    private static List<CsvRecord> parse(String text, char delimiter) throws IOException {
        try (CsvReader<CsvRecord> reader =
                CsvReader.builder().fieldSeparator(delimiter).ofCsvRecord(text)) {
            return reader.stream().toList();
        }
    }

    private static Transcript read(Input input, char delimiter) {
        CsvRecords records = new CsvRecords(
                List.of(new CsvInput(input, (byte) delimiter, true)), AS_IT_STANDS, new TestEnvironment());
        return new Transcript(SELECTION).readAll(records.read(0, SELECTION));
    }
}
