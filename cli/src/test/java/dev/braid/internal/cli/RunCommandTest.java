package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunCommandTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeInputs() throws IOException {
        Files.writeString(folder.resolve("a.jsonl"), "{\"n\":5}\n{\"n\":\n{\"n\":0}\n\n{\"n\":2}\n");
        Files.writeString(folder.resolve("ours.csv"), "ref,amount\nA,1.00\nB,2.00\n");
        Files.writeString(folder.resolve("theirs.csv"), "ref,amount\nA,1\nB,2.50\n");
    }

    @Test
    void badRecordsAreSetAsideAndTheJobGoesOn() throws IOException {
        Run run = sql("SELECT 10 / n AS q FROM 'a.jsonl'", "--tally", "tally.json", "--rejects", "rejects.jsonl");

        assertThat(run.status()).isZero();
        assertThat(run.rows()).containsExactly("{\"q\":2}", "{\"q\":5}");
        assertThat(run.errors())
                .contains("4 read, 1 malformed", "first malformed at a.jsonl:2", "3 in = 2 passed + 1 failed")
                .contains("first failed at a.jsonl:3: 10 / n: division by zero", "stdout: 2 written");
        assertThat(read("tally.json"))
                .contains("\"a.jsonl\":{\"read\":4,\"malformed\":1}", "{\"in\":3,\"passed\":2,\"failed\":1}")
                .contains("\"sinks\":{\"stdout\":{\"written\":2}}");
        assertThat(read("rejects.jsonl").lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("\"reason\":\"malformed\"", "\"record\":\"{\\\"n\\\":\""),
                        line -> assertThat(line).contains("\"position\":\"a.jsonl:3\"", "\"record\":{\"n\":0}"));
    }

    @Test
    void strictTurnsABadRecordIntoAStatus() {
        assertThat(sql("SELECT n FROM 'a.jsonl'", "--strict").status()).isEqualTo(3);
        assertThat(sql("SELECT * FROM 'ours.csv'", "--strict").status()).isZero();
    }

    @Test
    void aBreakIsAStatusOnlyWhenAskedFor() {
        String compare =
                "SELECT _status FROM RECONCILE('ours.csv' KEY (ref), 'theirs.csv' KEY (ref) COMPARE (amount%s))";

        assertThat(sql(compare.replace("%s", "")).status()).isZero();
        assertThat(sql(compare.replace("%s", ""), "--fail-on-breaks").status()).isEqualTo(4);
        assertThat(sql(compare.replace("%s", " TOLERANCE 0.5"), "--fail-on-breaks")
                        .status())
                .isZero();
    }

    @Test
    void aWrongQueryShowsItsPlaceAndTouchesNothing() throws IOException {
        Files.writeString(folder.resolve("q.sql"), "-- amounts\nSELECT amuont\nFROM 'ours.csv';\n");
        Files.writeString(folder.resolve("old.csv"), "kept");

        Run run = Run.in(folder, "run", "q.sql", "--output", "old.csv", "--tally", "tally.json");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.errors()).startsWith("error: q.sql:2:8 ").contains("Did you mean 'amount'?");
        assertThat(run.errors()).endsWith("  SELECT amuont\n         ^\n");
        assertThat(read("old.csv")).isEqualTo("kept");
        assertThat(folder.resolve("tally.json")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "--output, ours.csv",
        "--output, ./link.csv",
        "--tally, ours.csv",
        "--rejects, ours.csv",
        "--tally, q.sql"
    })
    void anOutputThatIsAnInputIsRefused(String option, String path) throws IOException {
        Files.createSymbolicLink(folder.resolve("link.csv"), Path.of("ours.csv"));
        Files.writeString(folder.resolve("q.sql"), "SELECT * FROM 'ours.csv'");
        String before = read(path);

        Run run = Run.in(folder, "run", "q.sql", option, path);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.errors()).contains("is also an input");
        assertThat(read(path)).isEqualTo(before);
    }

    @Test
    void twoOutputsCannotShareAFile() {
        Run run = sql("SELECT * FROM 'ours.csv'", "--output", "x.jsonl", "--rejects", "./x.jsonl");

        assertThat(run.status()).isEqualTo(2);
        assertThat(folder.resolve("x.jsonl")).doesNotExist();
    }

    @Test
    void pathsInAScriptStartAtItsFolderAndOptionsAtTheCurrentOne() throws IOException {
        Files.createDirectory(folder.resolve("jobs"));
        Files.writeString(
                folder.resolve("jobs/q.sql"), "SELECT ref, '${env:REGION}' AS region FROM '../${file}' LIMIT 1");

        Run run = Run.in(folder, "run", "jobs/q.sql", "--set", "file=ours.csv", "-o", "out.csv");

        assertThat(run.status()).as(run.errors()).isZero();
        assertThat(read("out.csv").lines()).containsExactly("ref,region", "A,north");
    }

    @Test
    void aTemplateIsCheckedFirstAndThenFailsOnlyTheRecordsThatDoNotSuitIt() {
        String script = "CREATE SINK o WITH (TYPE='log', DATATEMPLATE='%s'); INSERT INTO o SELECT * FROM 'a.jsonl'";
        Run run = sql(script.formatted("ten over n is {{divf 10 .n}}"));

        assertThat(run.rows()).containsExactly("ten over n is 2", "ten over n is 5");
        assertThat(run.errors()).contains("first failed at a.jsonl:3");
        assertThat(sql(script.formatted("{{nope}}")).status()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PASSWORD='hush'",
                "password = \"it''s \\\" hush\"",
                "TOKEN=hush",
                "SERVER='tcp://me:h@hush@localhost'",
                "URL='http://localhost/rows?key=hush'",
                "HEADERS='{\"X-Key\": \"hush\"}'"
            })
    void theLineUnderAnErrorShowsNoPassword(String property) {
        Run run = sql("SELECT * FROM 'a.jsonl' WITH (" + property + ") WHERE )");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.errors()).contains("****").doesNotContain("hush");
    }

    @Test
    void aFailureBesideAStarNamesItsColumn() {
        assertThat(sql("SELECT *, 10 / n AS q FROM 'a.jsonl'").errors()).contains("the column q: division by zero");
    }

    @Test
    void readsStandardInput() {
        Run run = Run.withInput(
                folder, "{\"n\":1}\n{\"n\":2}\n", "run", "-e", "-- big ones\nSELECT * FROM '-' WHERE n > 1");

        assertThat(run.rows()).as(run.errors()).containsExactly("{\"n\":2}");
    }

    @Test
    void aLimitCanBeChanged() throws IOException {
        Files.writeString(folder.resolve("deep.jsonl"), "{\"a\":" + "[".repeat(200) + "]".repeat(200) + "}\n");

        assertThat(sql("SELECT * FROM 'deep.jsonl'").errors()).contains("1 malformed", "--limit nesting");
        assertThat(sql("SELECT * FROM 'deep.jsonl'", "--limit", "nesting=300").rows())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "run | No script was given",
                "run none.sql | There is no script 'none.sql'",
                "run . | cannot be read",
                "run a.jsonl --limit script-size=5 | --limit script-size",
                "run q.sql --limit nestng=5 | Did you mean 'nesting'?",
                "run q.sql --limit record-size=9g | up to 128m",
                "run q.sql --threads 0 | from 1",
                "run q.sql --stritc | --strict",
                "run -e SELECT n FROM a | needs quotes",
                "rnu q.sql | Did you mean 'run'?"
            })
    void aWrongCommandIsRefusedInWords(String command, String words) {
        Run run = Run.in(folder, command.split(" ", -1));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.errors()).contains(words).doesNotContain("\tat ");
        assertThat(run.output()).isEmpty();
    }

    @Test
    void controlCharactersFromAFileDoNotReachTheTerminal() throws IOException {
        Files.writeString(folder.resolve("odd.csv"), "\u001b[2Jname\nx\n");

        assertThat(sql("SELECT other FROM 'odd.csv'").errors())
                .contains("[2Jname")
                .doesNotContain("\u001b");
    }

    @Test
    void helpHasExamplesAndVersionANumber() {
        assertThat(Run.in(folder, "--help").output()).contains("explain", "Examples:");
        assertThat(Run.in(folder, "run", "--help").output())
                .contains("--rejects", "${NAME}", "Exit status:", "Examples:");
        assertThat(Run.in(folder, "--version").output()).matches("braid \\d+\\.\\d+\\.\\d+\\S*\\R");
    }

    private Run sql(String query, String... options) {
        return Run.in(
                folder,
                Stream.concat(Stream.of("run", "-e", query), Stream.of(options)).toArray(String[]::new));
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }
}
