package dev.braid.internal.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.internal.runtime.model.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds whole jobs to the model, over random chunk sizes, turns and thread counts. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JobModelIT {
    private static final int SEEDS = Integer.getInteger("braid.seeds", 4);
    private static final int TRIALS_PER_SEED = 5;

    static Stream<Arguments> kindsAndSeeds() {
        return Arrays.stream(Kind.values())
                .flatMap(kind -> IntStream.range(0, SEEDS).mapToObj(seed -> Arguments.of(kind, seed)));
    }

    static IntStream seeds() {
        return IntStream.range(0, 15 * SEEDS);
    }

    @ParameterizedTest(name = "{0}, seed {1}")
    @MethodSource("kindsAndSeeds")
    void oneStep(Kind kind, int seed) {
        for (int number = 0; number < TRIALS_PER_SEED; number++) {
            check(RandomJob.oneStep(kind, seed * TRIALS_PER_SEED + number, number == 0));
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void timePassesThroughAChainOfJoins(int seed) {
        check(RandomJob.chainOfJoins(seed));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aWindowStaysWithItsRowsThroughJoinsAggregateAndSort(int seed) {
        check(RandomJob.windowThroughJoins(seed));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void oneSourceMayFeedBothSidesOfAJoin(int seed) {
        check(RandomJob.selfJoin(seed));
    }

    private static void check(RandomJob job) {
        Plan plan = job.plan();
        long cutting = job.random().nextLong();
        int rowsPerTurn = 1 + job.random().nextInt(20);

        List<List<Fact>> outputs = new ArrayList<>();
        for (int threads : new int[] {1, 2 + job.random().nextInt(4)}) {
            MemoryJob endpoints = job.endpoints(new Random(cutting));
            job.check(endpoints, endpoints.run(plan, threads, rowsPerTurn));
            outputs.add(endpoints.sink("out").rows());
        }
        if (!plan.hasLiveSource()) {
            assertThat(outputs.get(1)).as("the order with more threads").isEqualTo(outputs.get(0));
        }
    }
}
