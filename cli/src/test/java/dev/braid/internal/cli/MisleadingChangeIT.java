package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes that leave every step's shape as it was, and could still lose, double or misplace rows. */
class MisleadingChangeIT extends WithState {
    private static final String STREAM = """
            CREATE STREAM a () WITH (DATASOURCE="a.jsonl", FOLLOW="true", TIMESTAMP="ts");
            """;
    private static final String COPY = STREAM + "SELECT n FROM a;";
    private static final String LOW = "SELECT count(*) AS low FROM a WHERE n < 5 GROUP BY TumblingWindow(ss, 10);";
    private static final String HIGH = "SELECT count(*) AS high FROM a WHERE n > 5 GROUP BY TumblingWindow(ss, 10);";

    @Test
    void anOutputUnderAnotherSpellingIsNotEmptied() throws IOException {
        add(1);
        runUntilRead(1, COPY);

        assertThat(runUntilStarted(COPY, "--output", "./out.jsonl").errors()).contains("would be emptied");

        assertThat(lines("out.jsonl")).containsExactly("{'n':1}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kept.jsonl", "kept.xlsx"})
    void aRenamedSinkDoesNotEmptyItsFile(String file) throws IOException {
        String job = STREAM + "CREATE SINK first WITH (PATH=\"" + file + "\"); INSERT INTO first SELECT n FROM a;";
        add(1);
        runUntilRead(1, job + "SELECT n FROM a;");
        byte[] written = Files.readAllBytes(folder.resolve(file));

        assertRefused(job.replace("first", "second") + "SELECT n FROM a;", file, "would be emptied");

        assertThat(folder.resolve(file)).hasBinaryContent(written);
    }

    @Test
    void aWorkbookThatACrashKeptFromBeingWrittenIsNotGivenUpForAnother() throws IOException {
        String job = STREAM
                + "CREATE SINK book WITH (PATH=\"old.xlsx\"); INSERT INTO book SELECT n FROM a; SELECT n FROM a;";
        String moved = job.replace("old.xlsx", "new.xlsx");
        add(1);
        runUntilRead(1, job);
        // Without the stop's checkpoint and its workbook, all is as a crash would have left it.
        Files.delete(state().checkpoints().get(0));
        Files.delete(folder.resolve("old.xlsx"));

        assertRefused(moved, "old.xlsx", "cut short");

        runUntilStarted(job);
        add(2);
        runUntilRead(2, moved);
        assertThat(Run.in(folder, "run", "-e", "SELECT n FROM 'old.xlsx'").rows())
                .containsExactly("{\"n\":1}");
        assertThat(Run.in(folder, "run", "-e", "SELECT n FROM 'new.xlsx'").rows())
                .containsExactly("{\"n\":2}");
    }

    @Test
    void aRenamedSinkOfMessagesAddsToItsFile() throws IOException {
        String job = STREAM + """
                CREATE SINK first WITH (PATH="kept.jsonl", SENDSINGLE="true");
                INSERT INTO first SELECT n FROM a;
                SELECT n FROM a;
                """;
        add(1);
        runUntilRead(1, job);
        add(2);
        runUntilRead(2, job.replace("first", "second"));

        assertThat(lines("kept.jsonl")).containsExactly("{'n':1}", "{'n':2}");
    }

    @Test
    void aRenamedSourceIsNotReadTwice() throws IOException {
        add(1);
        runUntilRead(1, COPY);

        assertRefused(COPY.replace("STREAM a", "STREAM z").replace("FROM a", "FROM z"), "'z' is new", "'a'");
    }

    @Test
    void aQueryDoesNotTakeAnothersStateWithItsNumber() throws IOException {
        add(1, 2);
        runUntilRead(2, STREAM + LOW);
        assertRefused(STREAM + HIGH + LOW, "'aggregate_2'", "'aggregate_1'");

        add(7);
        runUntilRead(3, STREAM + LOW + HIGH);
        assertRefused(STREAM + HIGH + LOW, "'aggregate_2'", "'aggregate_1'");

        add(8);
        runUntilRead(4, STREAM + LOW.replace("n < 5", "n < 6") + HIGH, "--drain");
        assertThat(lines("out.jsonl")).containsExactlyInAnyOrder("{'low':2}", "{'high':2}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", FOLLOW=\"true\""})
    void aFileIsNotCountedFromAnotherLine(String mode) throws IOException {
        String job = "CREATE STREAM a () WITH (DATASOURCE=\"a.csv\"" + mode + "); SELECT n FROM a;";
        append("a.csv", "n", "n", "1", "2");
        runUntilRead(2, job.replace(");", ", HEADER_ROW=\"1\");"));

        assertRefused(job.replace(");", ", HEADER_ROW=\"2\");"), "has changed its HEADER_ROW");
    }

    @Test
    void aFollowedTableIsReadAgainAfterADrain() throws IOException {
        String job = STREAM + """
                CREATE TABLE t () WITH (DATASOURCE="t.jsonl", FOLLOW="true", KEY="n");
                SELECT a.n, t.name FROM a LEFT JOIN t ON a.n = t.n;
                """;
        append("t.jsonl", "{'n':1,'name':'one'}", "{'n':2,'name':'two'}");
        add(1);
        runUntilRead(3, job, "--drain");
        add(2);

        runUntil(() -> folder.resolve("out.jsonl").toFile().length() > "{'n':1,'name':'one'}\n".length(), job);

        assertThat(lines("out.jsonl")).containsExactly("{'n':1,'name':'one'}", "{'n':2,'name':'two'}");
    }

    @Test
    void aTableThatIsReadAgainGivesItsOtherReadersNothingTwice() throws IOException {
        String job = STREAM + """
                CREATE TABLE t () WITH (DATASOURCE="t.jsonl");
                SELECT a.n, t.name FROM a LEFT JOIN t ON a.n = t.n;
                SELECT name AS listed FROM t;
                SELECT count(*) AS names FROM t;
                """;
        append("t.jsonl", "{'n':1,'name':'one'}", "{'n':2,'name':'two'}");
        add(1);
        runUntilRead(3, job, "--drain");
        // This one stops with the table read in part, or not at all.
        runUntilStarted(job);
        add(2);

        runUntil(() -> hasWritten("\"n\":2"), job, "--drain");

        assertThat(lines("out.jsonl"))
                .containsExactlyInAnyOrder(
                        "{'n':1,'name':'one'}",
                        "{'n':2,'name':'two'}",
                        "{'listed':'one'}",
                        "{'listed':'two'}",
                        "{'names':2}");
        assertRefused(job + "SELECT n AS more FROM t;", "'t'", "new query");
    }

    @Test
    void aTableThatCannotBeReadAgainIsSaidToBeEmptyAfterADrain() throws IOException {
        String job = STREAM + """
                CREATE TABLE t () WITH (TYPE="simulator", DATA='{"n": 1}', LOOP="false", KEY="n");
                SELECT a.n FROM a LEFT JOIN t ON a.n = t.n;
                """;
        add(1);
        runUntilRead(2, job, "--drain");
        add(2);

        assertThat(runUntilRead(3, job).errors()).contains("The table of 't' starts empty");
    }

    @Test
    void aNewStepIsNotGivenAPartOfAFileButOtherThreadsAre() throws IOException {
        List<String> records = addMany();
        String job = "SELECT n FROM 'a.jsonl';";
        runUntilRead(1, job, "--threads", "1");

        assertRefused(job + "SELECT count(*) AS every FROM 'a.jsonl';", "is new, and needs rows");
        assertRefused(job + "SELECT n AS again FROM 'a.jsonl';", "new query");

        assertThat(run(job, "--threads", "3").status()).isZero();
        assertThat(lines("out.jsonl")).isEqualTo(records);
    }

    @Test
    void aDrainedRulesetLeavesNoPartOfAFileUnread() throws IOException {
        List<String> records = addMany();
        append("rules.json", """
                {'streams': {'a': 'CREATE STREAM a () WITH (TYPE=\\'file\\', DATASOURCE=\\'a.jsonl\\')'},
                 'rules': {'r': {'sql': 'SELECT count(*) AS every FROM a GROUP BY CountWindow(%d)',
                                 'actions': [{'file': {'path': 'out.jsonl', 'sendSingle': true}}]}}}
                """.formatted(records.size()));

        Run.stoppedWhen(folder, () -> true, "run", "rules.json", "--state", "state", "--drain");
        Run again = Run.in(folder, "run", "rules.json", "--state", "state");

        assertThat(again.status()).as(again.errors()).isZero();
        assertThat(lines("out.jsonl")).containsExactly("{'every':" + records.size() + "}");
    }

    /** Enough for a stop to come before their end. */
    private List<String> addMany() throws IOException {
        List<String> records =
                IntStream.range(0, 500_000).mapToObj(n -> "{'n':" + n + "}").toList();
        append("a.jsonl", records.toArray(String[]::new));
        return records;
    }

    private void add(int... numbers) throws IOException {
        for (int n : numbers) {
            append("a.jsonl", "{'n':%d,'ts':%d}".formatted(n, 1_700_000_000_000L + n));
        }
    }

    /** A job that is wrongly let through is stopped at once. */
    private void assertRefused(String script, String... words) {
        Run run = runUntilStarted(script);
        assertThat(run.errors()).contains("STATE_MISMATCH").contains(words);
        assertThat(run.status()).isEqualTo(2);
    }
}
