package dev.braid.internal.formats.json;

import static dev.braid.internal.formats.testing.Transcript.select;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.Selection;
import dev.braid.internal.formats.testing.BytesInput;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.internal.formats.testing.Transcript;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In this class's JSON, an apostrophe stands for a double quote. */
class JsonReadingTest {
    @Test
    void blankLinesAreNotRecordsAndTheLastNeedsNoEnd() {
        assertThat(entries("\uFEFF{'n':1}\r\n\r\n  \n{'n':2}")).containsExactly("1: [1]", "4: [2]");
        assertThat(entries("")).isEmpty();
        assertThat(entries(" \n\n")).isEmpty();
    }

    @Test
    void cellsKeepTheirSpelling() {
        Selection selection = select("n", "plain", "wide", "escaped", "nested", "none", "absent");
        String record =
                "{'n':1.50E+2,'plain':'a b','wide':'é','escaped':'\\u00e9','nested':[ 1, {'a b': 2} ],'none':null}";

        assertThat(read(record, selection, Limits.STANDARD).exactly)
                .startsWith(
                        "NUMBER 1.50E+2",
                        "PLAIN_TEXT a b",
                        "TEXT é",
                        "JSON \"\\u00e9\"",
                        "JSON [1,{\"a b\":2}]",
                        "NULL ",
                        "MISSING ");
    }

    @Test
    void anExactNameBeatsALooseOneAndALaterBeatsAnEarlier() {
        assertThat(entries("{'n':1,'N':2}\n{' N ':3}\n{'n':4,'n':5}\n{'N':6,'n':null}"))
                .containsExactly("1: [1]", "2: [3]", "3: [5]", "4: [null]");
    }

    @Test
    void namesThatNeverRepeatAreStillMatched() {
        String content = IntStream.range(0, 50_000)
                .mapToObj(index -> "{'key" + index + "':0,'n':" + index + "}")
                .collect(Collectors.joining("\n"));

        assertThat(entries(content))
                .isEqualTo(IntStream.range(0, 50_000)
                        .mapToObj(index -> (index + 1) + ": [" + index + "]")
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    {'n':          | the record ends before its JSON object is complete
                    {'n':1,        | the record ends before its JSON object is complete
                    {'n':'open     | the record ends before its JSON object is complete
                    {n:1}          | near character 2: a field name in double quotes is expected
                    {'n':1 'm':2}  | a comma or a closing bracket is expected
                    {'n' 1}        | a colon is expected
                    {'n':01}       | a number is not spelled as JSON requires
                    {'n':NaN}      | JSON has no NaN or Infinity
                    {'n':yes}      | text must be in double quotes
                    {'n':,}        | a value is expected
                    {'n':'\\x'}    | a backslash starts no valid escape
                    {'n':[1}       | a bracket closes something that is not open
                    {'n':1}{'n':2} | more follows the JSON object, which ends at character 7
                    [1]            | the record is an array, not a JSON object
                    42             | the record is a single value, not a JSON object
                    hello          | the record is not a JSON object
                    """)
    void aBrokenLineIsExplainedInPlainWords(String line, String detail) {
        Transcript found = read("{'n':0}\n" + line + "\n{'n':9}", select("n"), Limits.STANDARD);

        assertThat(found.entries).containsExactly("1: [0]", "2! " + line.replace('\'', '"'), "3: [9]");
        assertThat(found.details.get(0)).contains(detail);
    }

    @Test
    void anElementsPositionIsItsFirstLine() {
        assertThat(entries("\n[\n  {\n    'n': 1\n  }, {\n    'n': 2\n  },\n  7\n]\n"))
                .containsExactly("3: [1]", "5: [2]", "8! 7");
        assertThat(entries("[ ]")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'n':}", "{'n':2", "{'n':[2}", "{'n':'open}", "{'n':'say 'hi' now'}", "{'n':2]}", "oops"})
    void aBrokenElementCostsNoOther(String broken) {
        assertThat(entries("[{'n':1}," + broken + ",{'n':3}]")).containsExactly("1: [1]", "1! " + broken, "1: [3]");
    }

    @Test
    void anArrayThatIsCutShortSaysSo() {
        assertThat(entries("[{'n':1},\n{'n':")).containsExactly("1: [1]", "2! {'n':");
        assertThat(read("[{'n':1},\n", select("n"), Limits.STANDARD).details)
                .containsExactly("the array has no closing bracket, so the input may be cut short");
    }

    @Test
    void linesAfterABracketedFirstLineAreNotSwallowed() {
        assertThat(entries("[1,2]\n{'n':2}\n")).containsExactly("1! [1,2]", "2: [2]");
        assertThat(entries("[info] ready\n{'n':2}\n")).containsExactly("1! [info] ready", "2: [2]");
        assertThat(entries("[1,\n{'n':2}\n{'n':\n{'n':4}\n{'n':5}\n"))
                .startsWith("1! 1", "2: [2]", "3! {'n':", "4: [4]", "5: [5]");
    }

    @ParameterizedTest
    @CsvSource({"2500, false", "2500, true", "700000, false", "700000, true"})
    void anOversizedRecordIsMalformedAndTheRestIsRead(int size, boolean asArray) {
        List<String> records = List.of("{'n':1}", "{'n':['" + "x}".repeat(size / 2) + "']}", "{'n':3}");
        String content = asArray ? "[" + String.join(",\n", records) + "]" : String.join("\n", records);

        Transcript found = read(content, select("n"), Limits.STANDARD.with(Limit.RECORD_SIZE, 2000));

        assertThat(found.entries).hasSize(3).startsWith("1: [1]").endsWith("3: [3]");
        assertThat(found.entries.get(1))
                .startsWith("2! {\"n\":[\"x}")
                .endsWith("...")
                .hasSizeLessThan(1100);
        assertThat(found.details)
                .containsExactly(
                        "the record is past the record-size limit of 2000 bytes; raise it with --limit record-size=SIZE");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 128})
    void nestingCountsTheRecordItself(int limit) {
        String content = nested(limit - 1) + "\n" + nested(limit) + "\n" + nested(100_000);

        Transcript found = read(content, select("n"), Limits.STANDARD.with(Limit.NESTING, limit));

        assertThat(found.rows).hasSize(1);
        assertThat(found.details).hasSize(2).allMatch(detail -> detail.contains("nesting limit of " + limit));
    }

    @Test
    void aRecordMayHaveAsManyFieldsAsTheColumnsLimit() {
        Transcript found =
                read("{'n':1,'b':2}\n{'n':1,'b':2,'c':3}", select("n"), Limits.STANDARD.with(Limit.COLUMNS, 2));

        assertThat(found.rows).hasSize(1);
        assertThat(found.details).singleElement().asString().contains("--limit columns=N");
    }

    @Test
    void utf16IsReadFromAFileAndNamedOnLiveInput() {
        Selection selection = Transcript.select("n");
        for (Charset charset : List.of(UTF_16, UTF_16LE)) {
            byte[] content = "{\"n\":1}".getBytes(charset);
            JsonRecords file = new JsonRecords(List.of(BytesInput.whole(content)), null, false, new TestEnvironment());
            JsonRecords live =
                    new JsonRecords(List.of(BytesInput.inPieces(content, 4)), null, false, new TestEnvironment());

            assertThat(new Transcript(selection).readAll(file.read(0, selection)).entries)
                    .containsExactly("1: [1]");
            assertThatThrownBy(() -> live.read(0, selection).next()).hasMessageContaining("UTF-16");
        }
    }

    @Test
    void objectsMayFollowOneAnotherInAnyLayout() {
        assertThat(entries("{\n  'n': 1\n}\n{'n': 2}{'n': 3},\n[{'n': 4}]"))
                .containsExactly("1: [1]", "4: [2]", "4: [3]", "5: [4]");
        assertThat(entries("{'n': 1,\n{'n': 2}\n")).containsExactly("1! {'n': 1,", "2: [2]");
        assertThat(entries("// note\n[\n{'n': 1},\n{'n': 2}]")).containsExactly("1! // note", "3: [1]", "4: [2]");
    }

    @Test
    void theSampleHoldsTheFirstGoodRecords() {
        JsonRecords records = new JsonRecords(
                List.of(BytesInput.whole("oops\n{\"t\": \"a\\tb\", \"n\": [1]}\n{}")),
                null,
                false,
                new TestEnvironment());

        assertThat(records.sample()).containsExactly(Map.of("t", "a\tb", "n", List.of(1L)), Map.of());
    }

    private static String nested(int depth) {
        return "{'n':" + "[".repeat(depth) + "]".repeat(depth) + "}";
    }

    private static List<String> entries(String content) {
        return read(content, select("n"), Limits.STANDARD).entries.stream()
                .map(entry -> entry.replace('"', '\''))
                .toList();
    }

    private static Transcript read(String content, Selection selection, Limits limits) {
        JsonRecords records = new JsonRecords(
                List.of(BytesInput.whole(content.replace('\'', '"'))), null, true, TestEnvironment.with(limits));
        return new Transcript(selection).readAll(records.read(0, selection));
    }
}
