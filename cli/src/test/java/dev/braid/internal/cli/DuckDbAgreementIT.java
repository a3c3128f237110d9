package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Puts the same questions about random files to Braid and to DuckDB. For a longer search, {@code -Dagreement.rounds=20}
 * runs twenty times as many seeds.
 */
class DuckDbAgreementIT {
    private static final int ROUNDS = Integer.getInteger("agreement.rounds", 1);
    private static final int FEW_RECORDS = 90;

    /** Enough for the sources to take many turns, so that time moves on and state is dropped while records still come. */
    private static final int MANY_RECORDS = 5000;

    private static final List<Integer> THREADS = List.of(1, 2, 5);

    @TempDir
    Path folder;

    private final List<BothEngines> opened = new ArrayList<>();

    @AfterEach
    void closeEngines() throws SQLException {
        for (BothEngines engines : opened) {
            engines.close();
        }
    }

    @TestFactory
    List<DynamicTest> writtenQuestions() throws IOException, SQLException {
        List<DynamicTest> tests = new ArrayList<>();
        for (int seed = 1; seed <= 2 * ROUNDS; seed++) {
            BothEngines engines = open(seed, FEW_RECORDS);
            for (Question question : WrittenQuestions.all(new Random(seed))) {
                int threads = THREADS.get((seed + tests.size()) % THREADS.size());
                tests.add(dynamicTest(
                        "seed " + seed + ": " + question,
                        () -> assertSameRows(engines, question, threads, engines.askDuckDb(question))));
            }
        }
        return tests;
    }

    @TestFactory
    List<DynamicTest> mixedChains() throws IOException, SQLException {
        return chains(RandomChain::mixed, 6, 15, FEW_RECORDS);
    }

    @TestFactory
    List<DynamicTest> windowedChains() throws IOException, SQLException {
        return chains(RandomChain::windowed, 6, 8, FEW_RECORDS);
    }

    @TestFactory
    List<DynamicTest> chainsOverLongerFiles() throws IOException, SQLException {
        return chains(
                random -> random.nextInt(4) == 0 ? RandomChain.windowed(random) : RandomChain.mixed(random),
                3,
                3,
                MANY_RECORDS);
    }

    private List<DynamicTest> chains(Function<Random, Question> chain, int seeds, int chainsPerSeed, int records)
            throws IOException, SQLException {
        List<DynamicTest> tests = new ArrayList<>();
        for (int seed = 1; seed <= seeds * ROUNDS; seed++) {
            BothEngines engines = open(seed, records);
            Random seeder = new Random(31L * seed + records);
            for (int number = 1; number <= chainsPerSeed; number++) {
                Random random = new Random(seeder.nextLong());
                int threads = THREADS.get(number % THREADS.size());
                tests.add(dynamicTest("seed " + seed + ", chain " + number, () -> {
                    Question question = chain.apply(random);
                    List<String> expected = engines.askDuckDb(question);
                    for (int retry = 0; expected.isEmpty() && retry < 20; retry++) {
                        question = chain.apply(random);
                        expected = engines.askDuckDb(question);
                    }
                    assertSameRows(engines, question, threads, expected);
                }));
            }
        }
        return tests;
    }

    private BothEngines open(int seed, int records) throws IOException, SQLException {
        BothEngines engines = new BothEngines(Files.createDirectory(folder.resolve("seed-" + seed)), seed, records);
        opened.add(engines);
        return engines;
    }

    private static void assertSameRows(BothEngines engines, Question question, int threads, List<String> expected) {
        String asked = "with --threads " + threads + ":\n" + engines.script(question) + "\n";
        assertThat(expected)
                .as("A question with no rows proves little, %s", asked)
                .isNotEmpty();
        List<String> actual = engines.askBraid(question, threads);
        assertThat(differences(actual, expected).limit(10))
                .as("Rows that Braid has more (+) or less (-) often than DuckDB's %d, %s", expected.size(), asked)
                .isEmpty();
        if (question.ordered()) {
            assertThat(actual).as("The order, %s", asked).isEqualTo(expected);
        }
    }

    private static Stream<String> differences(List<String> actual, List<String> expected) {
        Map<String, Integer> surplus = new HashMap<>();
        actual.forEach(row -> surplus.merge(row, 1, Integer::sum));
        expected.forEach(row -> surplus.merge(row, -1, Integer::sum));
        return surplus.entrySet().stream()
                .filter(entry -> entry.getValue() != 0)
                .map(entry -> "%+d (%s)".formatted(entry.getValue(), entry.getKey()))
                .sorted();
    }
}
