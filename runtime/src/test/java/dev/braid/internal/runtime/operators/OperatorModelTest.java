package dev.braid.internal.runtime.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.harness.EngineStore;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.internal.runtime.harness.StepRun;
import dev.braid.internal.runtime.harness.Store;
import dev.braid.internal.runtime.harness.StrictStore;
import dev.braid.internal.runtime.model.Answer;
import dev.braid.internal.runtime.model.Feed;
import dev.braid.internal.runtime.model.Kind;
import dev.braid.internal.runtime.model.Model;
import dev.braid.internal.runtime.model.SameRows;
import dev.braid.internal.runtime.model.Trial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every operator to the model, on both stores in memory, however its inputs interleave and their times move. */
public class OperatorModelTest {
    private static final int SEEDS = Integer.getInteger("braid.seeds", 4);
    private static final int TRIALS_PER_SEED = 20;

    static Stream<Arguments> kindsAndSeeds() {
        return Arrays.stream(Kind.values())
                .flatMap(kind -> IntStream.range(0, SEEDS).mapToObj(seed -> Arguments.of(kind, seed)));
    }

    @ParameterizedTest(name = "{0}, seed {1}")
    @MethodSource("kindsAndSeeds")
    void agreesWithTheModel(Kind kind, int seed) {
        Random random = new Random(new Random(seed).nextLong() ^ kind.name().hashCode());
        for (int number = 0; number < TRIALS_PER_SEED; number++) {
            // Finite inputs are sorted before a time-bound step, and live ones are not.
            boolean live = number % 2 == 0;
            // A sort drops rows early only once it holds many.
            Trial trial = new Trial(random, live, kind == Kind.SORT ? 200 : 50);
            Operation operation = kind.random(random);
            int step = trial.overSources(operation);
            Plan plan = trial.plan().build();
            Answer expected = Model.run(plan, trial.feeds()).get(step);

            long interleaving = random.nextLong();
            List<List<Fact>> outputs = new ArrayList<>();
            for (Store store : stores()) {
                StepRun run = new StepRun(plan, store, random.nextLong());
                interleave(List.copyOf(trial.feeds().values()), run, new Random(interleaving));
                outputs.add(run.output());
                String description = "trial %d on %s: %s".formatted(number, store, operation);
                assertThat(run.output()).as(description).isEqualTo(outputs.get(0));
                if (Model.fixesOrder(operation)) {
                    assertThat(run.output()).as(description).isEqualTo(expected.rows());
                } else {
                    assertThat(SameRows.inAnyOrder(run.output()))
                            .as(description)
                            .isEqualTo(SameRows.inAnyOrder(expected.rows()));
                }
                assertThat(run.counts()).as(description).isEqualTo(expected.counts());
            }
        }
    }

    /** All must give their rows in the order that the first does. */
    protected List<Store> stores() {
        return List.of(EngineStore.onHeap(), new StrictStore());
    }

    private static void interleave(List<Feed> feeds, StepRun run, Random random) {
        int[] sent = new int[feeds.size()];
        int longestTurn = 1 + random.nextInt(random.nextBoolean() ? 3 : 40);
        int rowsPerPromise = 1 + random.nextInt(4);
        List<Integer> open =
                new ArrayList<>(IntStream.range(0, feeds.size()).boxed().toList());
        while (!open.isEmpty()) {
            int choice = random.nextInt(open.size());
            int input = open.get(choice);
            Feed feed = feeds.get(input);
            if (sent[input] == feed.facts().size()) {
                run.advance(input, Times.END);
                open.remove(choice);
            }
            for (int turn = 1 + random.nextInt(longestTurn);
                    turn > 0 && sent[input] < feed.facts().size();
                    turn--) {
                Fact fact = feed.facts().get(sent[input]);
                if (fact.late() || random.nextInt(rowsPerPromise) == 0) {
                    run.advance(input, feed.promiseBefore(sent[input]));
                }
                run.send(input, fact);
                sent[input]++;
            }
        }
        run.finish();
    }
}
