package dev.braid.internal.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.expression.AggregateCall;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.internal.runtime.harness.PlanBuilder;
import dev.braid.internal.runtime.harness.Terms;
import dev.braid.internal.runtime.model.Answer;
import dev.braid.internal.runtime.model.Feed;
import dev.braid.internal.runtime.model.Kind;
import dev.braid.internal.runtime.model.Model;
import dev.braid.internal.runtime.model.RandomSteps;
import dev.braid.internal.runtime.model.SameRows;
import dev.braid.internal.runtime.model.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/** A seeded job that writes to the sink {@code out}, and what the model says of it. Every runtime is held to these. */
public final class RandomJob {
    private static final List<Kind> TIME_BOUND_JOINS = List.of(
            Kind.INTERVAL_JOIN, Kind.ONE_TO_ONE_JOIN, Kind.ASOF_BACK_JOIN, Kind.ASOF_FORWARD_JOIN, Kind.NEAREST_JOIN);

    private final Plan plan;
    private final Map<String, Feed> feeds;
    private final List<Answer> answers;
    private final int last;
    private final Random random;

    private RandomJob(Trial trial, int last, Random random) {
        trial.plan().write("out", last);
        this.plan = trial.plan().build();
        this.feeds = trial.feeds();
        this.answers = Model.run(plan, feeds);
        this.last = last;
        this.random = random;
    }

    public static RandomJob oneStep(Kind kind, int seed, boolean live) {
        Random random = random(seed, kind.name());
        Trial trial = new Trial(random, live, 60);
        return new RandomJob(trial, trial.overSources(kind.random(random)), random);
    }

    public static RandomJob chainOfJoins(int seed) {
        Random random = random(seed, "chain");
        RandomSteps steps = new RandomSteps(random);
        Trial trial = new Trial(random, seed % 4 == 0, 25);
        PlanBuilder plan = trial.plan();
        int first = trial.overSources(
                TIME_BOUND_JOINS.get(seed % TIME_BOUND_JOINS.size()).random(random));
        Pairing pairing = steps.oneOf(
                new Pairing.Interval(steps.gap()),
                new Pairing.Closest(Pairing.Closest.Direction.EITHER, Gap.within(4)),
                new Pairing.SameWindow(steps.windowing(), Gap.ANY));
        int second = plan.step(steps.join(pairing, plan.width(first)), first, trial.stream());
        return new RandomJob(trial, plan.step(new Operation.Union(true), second), random);
    }

    public static RandomJob windowThroughJoins(int seed) {
        Random random = random(seed, "window");
        RandomSteps steps = new RandomSteps(random);
        Trial trial = new Trial(random, seed % 4 == 0, 20);
        PlanBuilder plan = trial.plan();
        Windowing windowing = steps.windowing();
        int first = trial.overSources(steps.join(new Pairing.SameWindow(windowing, Gap.ANY)));
        Windowing carried = Terms.inSlot(windowing, plan.width(first) - 1);
        boolean table = random.nextBoolean();
        Pairing pairing =
                table ? new Pairing.TablePerWindow(Join.RIGHT, carried) : new Pairing.SameWindow(carried, Gap.ANY);
        int second = plan.step(steps.join(pairing, plan.width(first)), first, table ? trial.table() : trial.stream());

        int cells = plan.width(second);
        List<AggregateCall> calls = List.of(Terms.aggregate("count", cells - 1));
        int groups = plan.step(
                new Operation.Aggregate(Terms.inSlot(windowing, cells - 1), List.of(Terms.column(Fact.VALUE)), calls),
                second);
        List<Term> valueCountWindow = List.of(Terms.column(Fact.VALUE), Terms.column(cells), Terms.column(cells + 1));
        int selected = plan.step(new Operation.Project(valueCountWindow), groups);
        List<Operation.Sort.Key> byValue = List.of(new Operation.Sort.Key(Terms.column(0), true, false));
        return new RandomJob(
                trial, plan.step(new Operation.Sort(Terms.inSlot(windowing, 2), byValue, 2), selected), random);
    }

    public static RandomJob selfJoin(int seed) {
        Random random = random(seed, "self");
        Trial trial = new Trial(random, false, 40);
        int source = trial.stream();
        Kind kind =
                new RandomSteps(random).oneOf(Kind.WINDOW_JOIN, TIME_BOUND_JOINS.get(seed % TIME_BOUND_JOINS.size()));
        return new RandomJob(trial, trial.plan().step(kind.random(random), source, source), random);
    }

    public Plan plan() {
        return plan;
    }

    public Random random() {
        return random;
    }

    /** Its sources, cut into chunks at random, and its sink. */
    public MemoryJob endpoints(Random cutting) {
        MemoryJob job = new MemoryJob();
        for (Step step : plan.steps()) {
            if (step.operation() instanceof Scan scan) {
                List<Fact> facts = feeds.get(step.name()).facts();
                MemorySource source = job.source(
                        step.name(), facts.stream().map(MemorySource.Line::of).toList());
                source.chunkSize = 1 + cutting.nextInt(12);
                source.canBeReadAgain = cutting.nextInt(4) > 0;
                source.live = scan.live();
                source.released.release(facts.size() + 1);
            }
        }
        return job;
    }

    public void check(MemoryJob endpoints, Tally tally) {
        assertThat(SameRows.inAnyOrder(endpoints.sink("out").rows()))
                .as("%s", plan)
                .isEqualTo(SameRows.inAnyOrder(answers.get(last).rows()));
        checkCounts(tally);
    }

    private void checkCounts(Tally tally) {
        List<String> names = plan.steps().stream().map(Step::name).toList();
        assertThat(tally.steps()).isNotEmpty();
        for (Tally.StepCounts step : tally.steps()) {
            Answer answer = answers.get(names.indexOf(step.name()));
            assertThat(step.out()).as(step.name()).isEqualTo(answer.rows().size());
            assertThat(step.inputs().values().stream().map(RandomJob::counts).toList())
                    .as(step.name())
                    .isEqualTo(answer.counts());
        }
    }

    private static Map<Outcome, Long> counts(Account account) {
        return Arrays.stream(Outcome.values())
                .filter(outcome -> account.of(outcome) > 0)
                .collect(Collectors.toMap(outcome -> outcome, account::of));
    }

    /** Neighbouring seeds would otherwise start with nearly the same numbers. */
    private static Random random(int seed, String test) {
        return new Random(new Random(seed).nextLong() ^ test.hashCode());
    }
}
