package dev.braid.internal.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.tally.TallyJson;
import dev.braid.internal.runtime.model.Kind;
import dev.braid.internal.runtime.model.Model;
import dev.braid.internal.runtime.model.RandomSteps;
import dev.braid.internal.runtime.model.SameRows;
import dev.braid.internal.runtime.model.Trial;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random plans and data, through random stops and faults of the disk, against the model and an undisturbed run.
 * {@code -Dbraid.seeds=N} tries more, and {@code -Dbraid.seed=N} starts at the one that a failure names.
 */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CrashSimulationIT {
    private static final int FIRST_SEED = Integer.getInteger("braid.seed", 0);
    private static final int SEEDS = Integer.getInteger("braid.seeds", 390);
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final List<Kind> CHAINED = List.of(Kind.INTERVAL_JOIN, Kind.ONE_TO_ONE_JOIN, Kind.NEAREST_JOIN);

    /** Those whose files need no ending, which a live job that dies after its last checkpoint would not write. */
    private static final List<Map<String, String>> OPEN_ENDED_OUTPUTS = List.of(
            Map.of("PATH", "out.jsonl"),
            Map.of("PATH", "out.csv"),
            Map.of("PATH", "out.jsonl", "SENDSINGLE", "true", "ROLLINGCOUNT", "5"),
            Map.of("PATH", "out.jsonl", "SENDSINGLE", "true", "BATCHSIZE", "4"),
            Map.of("PATH", "by-{{len (printf \"%v\" .c0)}}.jsonl", "SENDSINGLE", "true"));

    private static final List<Map<String, String>> OUTPUTS = Stream.concat(
                    OPEN_ENDED_OUTPUTS.stream(),
                    Stream.of(
                            Map.of("PATH", "out.json"),
                            Map.of("PATH", "out.jsonl.gz"),
                            Map.of(
                                    "PATH",
                                    "out.json.gz",
                                    "FILETYPE",
                                    "json",
                                    "SENDSINGLE",
                                    "true",
                                    "ROLLINGCOUNT",
                                    "7"),
                            Map.of("PATH", "out.csv", "SENDSINGLE", "true", "ROLLINGCOUNT", "6")))
            .toList();

    private static int faults;
    private static int stops;

    static IntStream seeds() {
        return IntStream.range(FIRST_SEED, FIRST_SEED + SEEDS);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void faultsChangeNoRowAndNoCount(int seed) {
        assertThatCode(() -> simulate(seed)).as("seed " + seed).doesNotThrowAnyException();
    }

    @AfterAll
    static void theRunsWereDisturbed() {
        System.out.println(SEEDS + " simulations had " + faults + " faults and " + stops + " stops.");
        assertThat(faults).isGreaterThan(SEEDS / 2);
    }

    private static void simulate(int seed) throws IOException {
        Random random = new Random(new Random(seed).nextLong());
        boolean live = random.nextInt(3) == 0;
        Trial trial = new Trial(random, live, 50);
        Kind kind = KINDS.get(seed % KINDS.size());
        int last = trial.overSources(kind.random(random));
        if (CHAINED.contains(kind) && random.nextBoolean()) {
            RandomSteps steps = new RandomSteps(random);
            last = trial.plan()
                    .step(
                            steps.join(
                                    new Pairing.Interval(steps.gap()),
                                    trial.plan().width(last)),
                            last,
                            trial.stream());
        }
        trial.plan().write("rows", last);
        trial.plan().write("file", last);
        Plan plan = trial.plan().build();
        List<Map<String, String>> outputs = live ? OPEN_ENDED_OUTPUTS : OUTPUTS;
        Map<String, String> output = outputs.get(random.nextInt(outputs.size()));

        Simulation calm = new Simulation(plan, trial.feeds(), output, random);
        Tally expected = calm.runUndisturbed();
        Simulation rough = new Simulation(plan, trial.feeds(), output, random);
        Optional<Tally> tally = rough.runThroughFaults();

        faults += rough.faults;
        stops += rough.stops;
        assertThat(rough.fileLines()).as("%s", output).containsExactlyElementsOf(calm.fileLines());
        assertThat(calm.rows.rows())
                .isEqualTo(SameRows.inAnyOrder(
                        Model.run(plan, trial.feeds()).get(last).rows()));
        if (tally.isPresent()) {
            assertThat(rough.rows.rows()).isEqualTo(calm.rows.rows());
            assertThat(rough.rejects.rows()).isEqualTo(calm.rejects.rows());
            assertThat(countsOf(tally.get())).isEqualTo(countsOf(expected));
        }
    }

    /** Warnings tell of the restarts too. */
    private static String countsOf(Tally tally) {
        return TallyJson.of(new Tally(tally.sources(), tally.steps(), tally.sinks(), List.of(), List.of()));
    }
}
