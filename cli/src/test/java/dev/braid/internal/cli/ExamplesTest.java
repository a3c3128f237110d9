package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExamplesTest {
    private static final Pattern DRAWN_PAIR = Pattern.compile("id=\"(a\\d)-(b\\d)\"");

    static List<Path> scripts() throws IOException {
        return Repository.files("examples", ".sql");
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void givesItsExpectedRows(Path script) throws IOException {
        Path answer = Path.of(script.toString().replaceFirst("\\.sql$", ".expected.jsonl"));
        List<String> expected = Repository.read(answer).lines().toList();

        Run run = Run.in(Repository.ROOT, "run", script.toString());

        assertThat(run.status()).as(run.errors()).isZero();
        if (Repository.read(script).contains("ORDER BY")) {
            assertThat(run.rows()).containsExactlyElementsOf(expected);
        } else {
            assertThat(run.rows()).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @ParameterizedTest
    @CsvSource({"orders-and-customers, left-join", "split-and-union, example"})
    void aCanvasGivesTheRowsOfItsFolder(String folder, String answer) throws IOException {
        Run run = Run.in(Repository.ROOT, "run", "examples/" + folder + "/example.canvas.json");

        assertThat(run.rows())
                .as(run.errors())
                .containsExactlyInAnyOrderElementsOf(
                        Repository.read(Path.of("examples", folder, answer + ".expected.jsonl"))
                                .lines()
                                .toList());
    }

    @Test
    void theWindowJoinLeavesTwoReadingsOfEachSensorUnmatched() {
        assertThat(run("two-sensors/window-join").errors())
                .containsPattern("stream1\\W+10 in = 8 matched \\+ 2 unmatched")
                .containsPattern("stream2\\W+10 in = 8 matched \\+ 2 unmatched");
    }

    @Test
    void theRecordedFeedsGiveTheRowsOfTheLiveJoin() throws IOException {
        Path example = Path.of("examples/join-with-a-window");

        Run run =
                Run.in(Repository.ROOT, "run", example.resolve("recorded.json").toString());

        assertThat(run.output())
                .as(run.errors())
                .isEqualTo(Repository.read(example.resolve("rules/in-event-time.expected.jsonl")));
    }

    @Test
    void theEquiJoinLeavesEveryReadingUnmatched() {
        assertThat(run("two-sensors/equi-join").errors())
                .containsPattern("stream1\\W+10 in = 10 unmatched")
                .containsPattern("stream2\\W+10 in = 10 unmatched");
    }

    @ParameterizedTest
    @ValueSource(strings = {"reconcile", "breaks"})
    void customersAndAccountsHaveBreaks(String name) {
        Run run =
                Run.in(Repository.ROOT, "run", "examples/customers-and-accounts/" + name + ".sql", "--fail-on-breaks");

        assertThat(run.status()).isEqualTo(4);
    }

    @Test
    void oneDelayedRecordIsLate() {
        assertThat(run("join-kinds/late").errors()).contains("1 late", "delayed.csv:5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"window", "interval", "one-to-one", "as-of", "nearest", "table", "unbounded"})
    void aPictureDrawsTheRowsOfItsQuery(String kind) throws IOException {
        List<String> drawn = DRAWN_PAIR
                .matcher(Repository.read(Path.of("docs/images", kind + ".svg")))
                .results()
                .map(pair -> "{\"l\":\"%s\",\"r\":\"%s\"}".formatted(pair.group(1), pair.group(2)))
                .toList();

        assertThat(run("join-kinds/" + kind).rows()).isNotEmpty().containsExactlyInAnyOrderElementsOf(drawn);
    }

    static List<Path> joinKinds() throws IOException {
        return Repository.files("examples/join-kinds", ".sql");
    }

    @ParameterizedTest
    @MethodSource("joinKinds")
    void theGuideShowsTheQueryThatIsRun(Path script) throws IOException {
        String text = Repository.read(script);
        String query = text.substring(text.indexOf("SELECT"));
        String picture = script.getFileName().toString().replace(".sql", ".svg");

        assertThat(Repository.read(Path.of("docs/joins.md")))
                .containsPattern(Pattern.quote(query) + "```\\s+!\\[.*]\\(images/" + picture + "\\)");
    }

    private static Run run(String example) {
        return Run.in(Repository.ROOT, "run", "examples/" + example + ".sql");
    }
}
