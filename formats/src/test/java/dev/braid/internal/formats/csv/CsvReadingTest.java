package dev.braid.internal.formats.csv;

import static dev.braid.internal.formats.testing.Transcript.select;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.braid.connector.Findings;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.Selection;
import dev.braid.connector.SkippedRow;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.testing.BytesInput;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.internal.formats.testing.Transcript;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReadingTest {
    private TestEnvironment environment = new TestEnvironment();
    private String[] properties = {};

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
        properties = new String[] {"ENCODING", "UTF-8"};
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
        assertThat(found.details.get(1)).startsWith("the quote that opens cell 2 is never closed");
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
    void anEvidentSeparatorIsTakenWithANotice(String separator) {
        assertThat(read("a" + separator + "b\n1" + separator + "x,y").entries).containsExactly("2: [1,\"x,y\"]");
        assertThat(environment.notices).singleElement().asString().startsWith("input is separated by");
        assertThat(environment.warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b\n1,x|y|z\n2,x|y|z\n3\n",
                "a,b\n1,2;3\n4,5;6\n",
                "Statement, March\nBy us, today\na;b\n1,5;2,5\n3,5;4,5\n",
                "a\tb\nx, y, z\tx, y\n",
                "\"sep=|\"\na|b\n"
            })
    void otherSeparatorsInValuesAndTitlesDoNotMislead(String content) {
        assertThat(open(BytesInput.whole(content)).columns()).contains(List.of("a", "b"));
    }

    @Test
    void positionsAreThoseOfTheFileAsSaved() {
        String content = "sep=;\rTitle\r\ra;b\r;kg\rx;1\r# checked\r\"y\ry\";2\ra;b\rz;3\rTotal;6\r";

        assertThat(read(open(BytesInput.whole(content.getBytes(UTF_16))), 0, select("a", "b")).entries)
                .containsExactly("6: [\"x\",1]", "8: [\"y\\ny\",2]", "11: [\"z\",3]");
        assertThat(environment.notices)
                .containsExactly(
                        "input is in UTF-16BE, separated by ';'.",
                        "input:1 names the separator, and is not a record.",
                        "input:2 is a title, not a record: Title",
                        "input:7 is a comment, not a record: # checked");
        assertThat(environment.warnings)
                .map(warning -> warning.substring(0, warning.indexOf(" (")))
                .containsExactlyInAnyOrder(
                        "input:5 looks like a row of units",
                        "input:10 looks like a second header row",
                        "input:12 looks like a totals row");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 7})
    void wideCharactersAndLineEndsMayBeCutAnywhere(int pieceSize) {
        byte[] content = "a, b\r\n\"é\" , \"😀,\r\n\"\r\nx, y\r\n".getBytes(UTF_16);

        assertThat(read(open(BytesInput.inPieces(content, pieceSize)), 0, select("a", "b")).entries)
                .containsExactly("2: [\"é\",\"😀,\\r\\n\"]", "4: [\"x\",\"y\"]");
    }

    @Test
    void aCommentAsWideAsTheHeaderIsOneOnlyWhereTheFileStartsWithComments() {
        assertThat(read("a,b\n# x,y\n#1\n").entries).hasSize(2);
        assertThat(read("# note\na,b\n# x,y\n#1,z\n").entries).containsExactly("4: [\"#1\",\"z\"]");
    }

    @Test
    void aWindowsByteFarIntoTheFileCostsNoRow() {
        byte[] content = ("a,b\n" + "1,plain\n".repeat(50_000) + "2,café\n").getBytes(ISO_8859_1);

        assertThat(read(open(BytesInput.whole(content)), 0, select("a", "b")).entries)
                .hasSize(50_001)
                .endsWith("50002: [2,\"café\"]");
        assertThat(environment.notices).singleElement().asString().contains("Windows-1252");
    }

    @Test
    void anotherScriptGetsAWarningUntilItsEncodingIsNamed() {
        Input input = BytesInput.whole("a,b\n1,Москва\n".getBytes(Charset.forName("windows-1251")));
        open(input);
        properties = new String[] {"ENCODING", "Windows-1251"};

        assertThat(read(open(input), 0, select("b")).entries).containsExactly("2: [\"Москва\"]");
        assertThat(environment.warnings).singleElement().asString().contains("ENCODING");
    }

    /** With 32,767 rows, the totals end exactly where the first block does. */
    @ParameterizedTest
    @ValueSource(ints = {2, 32_766, 32_767, 32_768, 70_000})
    void totalsAreFoundWhereverTheLastBlockStarts(int rows) {
        String content = "a,b\n" + "xxxxx,1\n".repeat(rows - 1) + "xx,1\nSum,99\nThe end\n" + ",\n".repeat(5000);
        CsvRecords records = open(BytesInput.whole(content));

        assertThat(read(records, 0, select("b")).entries).hasSize(rows);
        assertThat(environment.warnings)
                .hasSize(2)
                .first()
                .asString()
                .startsWith("input:" + (rows + 2) + " looks like a totals row");
    }

    @Test
    void findingsSayWhatWasDetectedWithoutReadingThrough() {
        String content = "Sales\n\nid;sum;on;due\n" + "Zoë;1.234,50;31.12.2024;\n".repeat(30_000) + "Total;9,5\n";

        Findings findings =
                open(BytesInput.whole(content.getBytes(UTF_16))).findings().orElseThrow();

        assertThat(findings.properties())
                .containsExactly(
                        entry("ENCODING", "UTF-16BE"),
                        entry("DELIMITER", ";"),
                        entry("HEADER_ROW", "3"),
                        entry("DECIMAL", ","),
                        entry("DATE_ORDER", "dmy"));
        assertThat(findings.columns())
                .containsExactly(
                        new Findings.Column("id", Findings.Type.TEXT, null),
                        new Findings.Column("sum", Findings.Type.NUMBER, "1.234,50"),
                        new Findings.Column("on", Findings.Type.DATE, "31.12.2024"),
                        new Findings.Column("due", Findings.Type.EMPTY, null));
        assertThat(findings.skippedRows())
                .containsExactly(
                        new SkippedRow("input", 1, SkippedRow.Kind.TITLE, "Sales"),
                        new SkippedRow("input", 0, SkippedRow.Kind.TOTALS, "Total | 9,5"));
    }

    @Test
    void filesOfOneSourceMayBeSavedDifferently() {
        CsvRecords records = open(BytesInput.whole("a,b\n1.234,2.5\n"), BytesInput.whole("a;b\n1.234;2,5\n"));

        assertThat(read(records, 0, select("a", "b")).entries).containsExactly("2: [1.234,2.5]");
        assertThat(read(records, 1, select("a", "b")).entries).containsExactly("2: [1234,2.5]");
    }

    @Test
    void commasInNamesDoNotOverruleTabs() {
        CsvInput tabs = new CsvInput(BytesInput.whole("street, town, land\tn\n"), (byte) '\t', false);

        assertThat(new CsvRecords(List.of(tabs), options(), environment).columns())
                .contains(List.of("street, town, land", "n"));
    }

    @Test
    void aHeaderThatCannotBeReadIsRefused() {
        properties = new String[] {"ENCODING", "UTF-8"};
        assertThatThrownBy(() -> open(BytesInput.whole("é,b\n".getBytes(ISO_8859_1))))
                .hasMessageContaining("input:1 is not valid UTF-8");
        assertThatThrownBy(() -> read("BZh9\0\0\1\n")).hasMessageContaining("is not text");
        assertThatThrownBy(() -> read("\"a,b\nx,y\nz,w\n")).hasMessageContaining("input:1 has a quoted name");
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
                options(),
                environment);
    }

    private CsvOptions options() {
        return CsvOptions.of(TestEnvironment.endpoint("in", Path.of(""), properties));
    }
}
