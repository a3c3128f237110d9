package dev.braid.internal.formats.csv;

import static dev.braid.internal.formats.testing.Transcript.select;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.Selection;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.testing.BytesInput;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.internal.formats.testing.Transcript;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReadingTest {
    private TestEnvironment environment = new TestEnvironment();

    @Test
    void blankRowsAreNotRecordsAndEmptyCellsAreNull() {
        assertThat(read("\uFEFF\r\n,\r\na,b\r\n1,\r\n\r\n,,\r\n  \r\n\"\",x\r\n3\r\n4,y,,").entries)
                .containsExactly("4: [1,null]", "8: [null,\"x\"]", "9: [3,null]", "10: [4,\"y\"]");
    }

    @Test
    void aQuoteOpensACellOnlyAtItsStart() {
        assertThat(read("a,b\n5\" nail,\"x,\n\"\"y\"\"\"\n6\" nail,z\n").entries)
                .containsExactly("2: [\"5\\\" nail\",\"x,\\n\\\"y\\\"\"]", "4: [\"6\\\" nail\",\"z\"]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0",
                "-5",
                "1.50",
                "2e10",
                "9223372036854775807",
                "-9223372036854775808",
                "0.12345678901234567890123"
            })
    void aColumnOfNumbersIsNumeric(String cell) {
        assertThat(read("a\n1\n" + cell).exactly).containsSubsequence("NUMBER 1", "NUMBER " + cell);
    }

    @ParameterizedTest
    @ValueSource(strings = {"007", "+4412", "12345678901234567890", "9223372036854775808", "12e4567", "1.", "-", "1 2"})
    void oneCellThatWouldLoseSomethingKeepsItsColumnText(String cell) {
        assertThat(read("a\n1\nNA\n" + cell).exactly)
                .containsSubsequence("PLAIN_TEXT 1", "PLAIN_TEXT NA", "PLAIN_TEXT " + cell);
    }

    @Test
    void wordsForNoNumberAreNullOnlyBesideNumbers() {
        assertThat(read("a,b\nNA,NA\nN/A,NA\nNULL,NA\nNaN,NA\n5,NA").entries)
                .startsWith(
                        "2: [null,\"NA\"]",
                        "3: [null,\"NA\"]",
                        "4: [null,\"NA\"]",
                        "5: [null,\"NA\"]",
                        "6: [5,\"NA\"]");
    }

    @Test
    void theFirstTenThousandRowsDecideAndALaterMisfitStaysText() {
        assertThat(read("a,b\n" + "1,1\n".repeat(9999) + "007,1\n1,007\n").entries)
                .endsWith("10000: [\"1\",1]", "10001: [\"007\",1]", "10002: [\"1\",\"007\"]");
    }

    @Test
    void declaredReadingsOverrideWhatIsDetected() {
        Selection selection = new Selection(
                List.of(
                        new Selection.Field("a", Selection.Reading.TEXT),
                        new Selection.Field(" B", Selection.Reading.NUMBER)),
                false);

        assertThat(read(open(BytesInput.whole("a,b\n1,2\n3,x\n4,NA")), 0, selection).entries)
                .containsExactly("2: [\"1\",2]", "3: [\"3\",\"x\"]", "4: [\"4\",null]");
    }

    @Test
    void aBrokenRowIsMalformedAndCostsNoOther() {
        String content = "a,b\n1,x,extra\n2,\"open\n3,y\n4,\"z\"\n5,\"q\"r\n6,café\n7,\"never\n8,end";

        Transcript found = read(open(BytesInput.whole(content.getBytes(ISO_8859_1))), 0, select("a", "b"));

        assertThat(found.entries)
                .containsExactly(
                        "2! 1,x,extra",
                        "3! 2,\"open",
                        "4: [3,\"y\"]",
                        "5: [4,\"z\"]",
                        "6! 5,\"q\"r",
                        "7! 6,caf\uFFFD",
                        "8! 7,\"never",
                        "9: [8,\"end\"]");
        assertThat(found.details.get(0)).startsWith("the row has 3 cells and the header has 2");
        assertThat(found.details.get(1)).isEqualTo("the quote that opens cell 2 is never closed");
        assertThat(found.details.get(2)).startsWith("text follows the closing quote of cell 2");
        assertThat(found.details.get(3)).startsWith("the row is not valid UTF-8");
    }

    @Test
    void theRecordSizeLimitBoundsLongRowsAndOpenQuotes() {
        environment = TestEnvironment.with(Limits.STANDARD.with(Limit.RECORD_SIZE, 100));

        Transcript found =
                read("a,b\n1," + "x".repeat(600_000) + "\n2,\"open\n" + "3,a row of some length\n".repeat(30_000));

        assertThat(found.rows).hasSize(30_000);
        assertThat(found.entries.subList(1, 3)).containsExactly("3! 2,\"open", "4: [3,\"a row of some length\"]");
        assertThat(found.details).hasSize(2).allMatch(detail -> detail.contains("--limit record-size=SIZE"));
    }

    @Test
    void emptyAndRepeatedNamesAreMadeUnique() {
        assertThat(open(BytesInput.whole("a,,a,a_2,A\n")).columns())
                .contains(List.of("a", "column_2", "a_3", "a_2", "A"));
        assertThat(environment.warnings).singleElement().asString().contains("column 3 is called 'a_3'");
    }

    @Test
    void filesAreCombinedByName() {
        CsvRecords records =
                open(BytesInput.whole("a,b\n1,x\n"), BytesInput.whole(""), BytesInput.whole("c,A\n007,2\n5,3\n"));
        Selection selection = select("a", "b", "c");

        assertThat(records.columns()).contains(List.of("a", "b", "c"));
        assertThat(read(records, 0, selection).entries).containsExactly("2: [1,\"x\",null]");
        assertThat(read(records, 1, selection).entries).isEmpty();
        assertThat(read(records, 2, selection).entries).containsExactly("2: [2,null,\"007\"]", "3: [3,null,\"5\"]");
        assertThat(environment.warnings).isEmpty();
    }

    @Test
    void anEmptyInputHasNoKnownColumns() {
        assertThat(open(BytesInput.whole("\n")).columns()).isEmpty();
        assertThat(read("").entries).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {";", "\t", "|"})
    void anEvidentSeparatorIsTakenWithAWarning(String separator) {
        assertThat(read("a" + separator + "b\n1" + separator + "2,5").entries).containsExactly("2: [1,\"2,5\"]");
        assertThat(environment.warnings).singleElement().asString().contains("DELIMITER");
    }

    @Test
    void aTitleOrPaddingThatChangesTheValuesIsWarnedOf() {
        read("a\nx\n");
        read("Statement\na;b\n1;2\n");
        read("a, b\n1, x\n");

        assertThat(environment.warnings).hasSize(2);
        assertThat(environment.warnings.get(0)).contains("one column", "';'", "title");
        assertThat(environment.warnings.get(1)).contains("spaces after its separators");
    }

    @Test
    void commasInNamesDoNotOverruleTabs() {
        CsvInput tabs = new CsvInput(BytesInput.whole("street, town, land\tn\n"), (byte) '\t', false);

        assertThat(new CsvRecords(List.of(tabs), environment).columns()).contains(List.of("street, town, land", "n"));
    }

    @Test
    void aHeaderThatCannotBeReadIsRefused() {
        assertThatThrownBy(() -> open(BytesInput.whole("a,b\n".getBytes(UTF_16))))
                .hasMessageContaining("UTF-16");
        assertThatThrownBy(() -> open(BytesInput.whole("é,b\n".getBytes(ISO_8859_1))))
                .hasMessageContaining("input:1 is not valid UTF-8");
        assertThatThrownBy(() -> read("a,b\r1,2\r")).hasMessageContaining("carriage return");
        assertThatThrownBy(() -> read("\"a,b\n1,2\n")).hasMessageContaining("quote");
        environment = TestEnvironment.with(Limits.STANDARD.with(Limit.COLUMNS, 2));
        assertThatThrownBy(() -> read("a,b,c\n")).hasMessageContaining("--limit columns=N");
    }

    @Test
    void theSampleIsTypedAsTheRowsAre() {
        assertThat(open(BytesInput.whole("a,b\n1,007\n")).sample()).containsExactly(Map.of("a", 1L, "b", "007"));
    }

    private Transcript read(String content) {
        return read(open(BytesInput.whole(content)), 0, select("a", "b"));
    }

    private static Transcript read(CsvRecords records, int part, Selection selection) {
        return new Transcript(selection).readAll(records.read(part, selection));
    }

    private CsvRecords open(Input... inputs) {
        return new CsvRecords(
                Stream.of(inputs)
                        .map(input -> new CsvInput(input, (byte) ',', false))
                        .toList(),
                environment);
    }
}
