package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.runtime.checkpoint.FolderLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a job that has saved its state makes of a changed script, changed files and a damaged folder. */
class ChangedJobIT extends WithState {
    private static final String JOIN = """
            CREATE STREAM a () WITH (DATASOURCE="a.jsonl", FOLLOW="true", TIMESTAMP="ts");
            CREATE STREAM b () WITH (DATASOURCE="b.jsonl", FOLLOW="true", TIMESTAMP="ts");
            SELECT a.k, b.v FROM a LEFT JOIN b ON a.k = b.k AND b.ts - a.ts BETWEEN 0 AND 100;
            """;

    @BeforeEach
    void stopWithOneRowHeld() throws IOException {
        append("a.jsonl", "{'k':1,'ts':1700000000000,'note':'held'}");
        append("b.jsonl", "{'k':9,'ts':1700000000000,'v':0}");
        assertThat(runUntilRead(2, JOIN).errors()).contains("stopped");
        append("b.jsonl", "{'k':1,'ts':1700000000010,'v':5}", "{'k':1,'ts':1700000000020,'v':6}");
    }

    @Test
    void aChangedFilterAndProjectionGoOnEvenWithAFieldThatWasNotReadBefore() throws IOException {
        runUntilRead(4, JOIN.replace("a.k, b.v", "a.note, b.v * 2 AS twice").replace("100;", "100 WHERE b.v > 5;"));

        assertThat(lines("out.jsonl")).containsExactly("{'note':'held','twice':12}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"other.csv", "other.json", "other.jsonl"})
    void aChangedSinkGoesOn(String file) throws IOException {
        runUntilRead(4, JOIN, "--output", file);

        assertThat(String.join(" ", lines(file))).contains("5", "6");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.k = b.k   | a.k = b.v   | has changed its key
            AND 100     | AND 200     | has changed its time bound
            LEFT JOIN   | FULL JOIN   | has changed its kind of join
            """)
    void aChangeThatMakesStateMeaninglessIsRefused(String before, String after, String problem) throws IOException {
        assertRefusedAndUntouched(
                JOIN.replace(before, after), "STATE_MISMATCH", "'join", problem, "remove the folder 'state'");

        runUntilRead(4, JOIN);
        assertThat(lines("out.jsonl")).hasSize(2);
    }

    @Test
    void afterADrainAnyChangeWillDo() throws IOException {
        append("a.jsonl", "{'k':2,'ts':1700000000030}");
        runUntilRead(5, JOIN, "--drain");
        assertThat(lines("out.jsonl")).hasSize(3).contains("{'k':2,'v':null}");
        append("a.jsonl", "{'k':3,'ts':1700000001000}");
        append("b.jsonl", "{'k':3,'ts':1700000001150,'v':7}");

        runUntilRead(7, JOIN.replace("AND 100", "AND 200"));

        assertThat(lines("out.jsonl")).hasSize(4).endsWith("{'k':3,'v':7}");
    }

    @Test
    void anOutputThatHasLostItsRowsIsRefused() throws IOException {
        runUntilRead(4, JOIN);
        Files.writeString(folder.resolve("out.jsonl"), "somebody else's, and longer than the rows that were here\n");

        assertRefusedAndUntouched(JOIN, "STATE_MISMATCH", "out.jsonl");
    }

    @Test
    void aDamagedCheckpointGivesWayToTheOneBefore() throws IOException {
        runUntilRead(4, JOIN);
        Files.writeString(state().checkpoints().get(0), "x", StandardOpenOption.APPEND);
        assertThat(Run.in(folder, "state", "state").status()).isEqualTo(1);

        assertThat(runUntilRead(4, JOIN).errors()).contains("goes on from the checkpoint before it");

        assertThat(lines("out.jsonl")).containsExactly("{'k':1,'v':5}", "{'k':1,'v':6}");
    }

    @Test
    void withNoWholeCheckpointItRefuses() throws IOException {
        for (Path checkpoint : state().checkpoints()) {
            Files.writeString(checkpoint, "x", StandardOpenOption.APPEND);
        }

        assertRefusedAndUntouched(JOIN, "STATE_DAMAGED", "No earlier checkpoint is whole");
    }

    @Test
    void aNewerFormatIsRefusedByName() throws IOException {
        Files.writeString(state().checkpoints().get(0), "braid checkpoint 999\n");

        assertRefusedAndUntouched(JOIN, "checkpoint format 999");
    }

    @Test
    void oneJobAtATimeHasTheFolder() throws IOException {
        try (FolderLock unused = FolderLock.take(state().path())) {
            assertThat(run(JOIN).errors()).contains("STATE_IN_USE");
        }
    }

    @Test
    void braidStateShowsWhatIsHeld() {
        Run shown = Run.in(folder, "state", "state");

        assertThat(shown.status()).isZero();
        assertThat(shown.output())
                .contains("at a stop", "a (file source): 1 read", "join_1 (interval join): 2 in, 0 out, 2 held");
        assertThat(shown.output()).containsSubsequence("at a stop", "2 held", "Checkpoint ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"state/notes.txt", "state/mine/notes.txt"})
    void nobodyIsToldToRemoveAFolderThatHoldsOtherFiles(String other) throws IOException {
        append(other, "mine");

        assertThat(run(JOIN.replace("AND 100", "AND 200")).errors())
                .contains("STATE_MISMATCH", "give --state a new folder")
                .doesNotContain("remove");
    }

    @Test
    void aFileIsNoStateFolder() throws IOException {
        append("notes.txt", "mine");

        Run refused = Run.in(folder, "run", "-e", JOIN, "--state", "notes.txt");

        assertThat(refused.errors()).contains("INVALID_ARGUMENT", "'notes.txt', which is not a folder");
        assertThat(refused.status()).isEqualTo(2);
        assertThat(lines("notes.txt")).containsExactly("mine");
    }

    private void assertRefusedAndUntouched(String script, String... words) throws IOException {
        Map<Path, String> before = everyFile();

        Run refused = run(script);

        assertThat(refused.errors()).contains(words);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(everyFile()).isEqualTo(before);
    }

    private Map<Path, String> everyFile() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(file, Arrays.toString(Files.readAllBytes(file)));
            }
        }
        return contents;
    }
}
