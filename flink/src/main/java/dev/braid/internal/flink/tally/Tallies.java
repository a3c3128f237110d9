package dev.braid.internal.flink.tally;

import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.flink.plan.Stages;
import dev.braid.internal.runtime.sink.Receipts;
import dev.braid.internal.runtime.source.Doubts;
import dev.braid.internal.runtime.source.LateSummary;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Makes the tally that the embedded engine would give, from the sum of a job's reports. */
public final class Tallies {
    private final Stages stages;
    private final Report sum;
    private final Connectors connectors;
    private final Map<String, Account> sources = new LinkedHashMap<>();
    private final List<Tally.StepCounts> steps = new ArrayList<>();
    private final Map<String, Long> sinks = new LinkedHashMap<>();
    private final List<String> warnings = new ArrayList<>();

    private Tallies(Stages stages, Report sum, Connectors connectors) {
        this.stages = stages;
        this.sum = sum;
        this.connectors = connectors;
    }

    /**
     * The counts so far. The tasks' warnings are given to the connectors' environment.
     *
     * @param isLast whether to add the warnings whose figures change while a job runs
     */
    public static Tally of(Stages stages, Report sum, Connectors connectors, boolean isLast) {
        return new Tallies(stages, sum, connectors).make(isLast);
    }

    /** A step that has lost track of a record fails a job that has come to its end. */
    public static void checkAccounted(Stages stages, Report sum) {
        for (int index = 0; index < stages.plan().steps().size(); index++) {
            if (!sum.find(stages.idOf(index)).inputs.stream().allMatch(Account::balances)) {
                throw new IllegalStateException(stages.step(index).name() + " has not accounted for every record");
            }
        }
    }

    private Tally make(boolean isLast) {
        warnings.addAll(sum.warnings());
        indexesOf(operation -> operation instanceof Scan scan && !scan.isLookedUp())
                .forEach(this::addSource);
        indexesOf(operation -> operation instanceof Scan scan && scan.isLookedUp())
                .forEach(this::addSource);
        indexesOf(Tallies::hasOperator).forEach(this::addStep);
        if (isLast) {
            reviewSources();
        }
        indexesOf(operation -> operation instanceof Operation.Write).forEach(this::addSink);
        warnings.forEach(connectors.environment()::warn);
        sum.notices().forEach(connectors.environment()::notice);
        return new Tally(sources, steps, sinks, connectors.warnings(), connectors.notices());
    }

    private void addSource(int index) {
        sources.put(stages.step(index).name(), reportOf(index).input(0).snapshot());
    }

    private void addStep(int index) {
        Step step = stages.step(index);
        StepReport report = reportOf(index);
        Map<String, Account> inputs = new LinkedHashMap<>();
        step.inputs()
                .forEach(input ->
                        inputs.put(input.alias(), report.input(inputs.size()).snapshot()));
        if (Tally.lists(step, inputs.values())) {
            steps.add(new Tally.StepCounts(
                    step.name(), step.operation().kind(), report.rowsOut, inputs, report.statuses));
        }
        if (report.warning != null) {
            warnings.add(report.warning);
        }
    }

    private void addSink(int index) {
        Step step = stages.step(index);
        List<Account> accounts = IntStream.range(0, step.inputs().size())
                .mapToObj(reportOf(index)::input)
                .toList();
        Tally.StepCounts counts = Receipts.counts(
                step.name(), step.inputs().stream().map(Input::alias).toList(), accounts, query -> 0);
        sinks.put(step.name(), counts.out());
        if (counts.in() > counts.out()) {
            steps.add(counts);
        }
        Receipts.warnOfRefusals(counts, warnings::add);
    }

    private void reviewSources() {
        BitSet lostLateRecords = sourcesOfLostLateRecords();
        List<Doubts> doubts = new ArrayList<>();
        indexesOf(operation -> operation instanceof Scan).forEach(index -> {
            Scan scan = (Scan) stages.step(index).operation();
            StepReport report = reportOf(index);
            if (lostLateRecords.get(index) || report.input(0).of(Outcome.LATE) > 0) {
                report.lateness.values().stream()
                        .reduce(LateSummary::plus)
                        .ifPresent(late -> warnings.add(
                                late.describe(stages.step(index).name(), connectors.source(scan.source()))));
            }
            if (report.seenFields != null) {
                Doubts ofSource = new Doubts(scan, connectors.source(scan.source()));
                ofSource.adopt(report.seenFields);
                doubts.add(ofSource);
            }
        });
        warnings.addAll(Doubts.unseenNames(doubts));
    }

    private BitSet sourcesOfLostLateRecords() {
        List<Input> losing = new ArrayList<>();
        indexesOf(Tallies::hasOperator).forEach(index -> {
            List<Input> inputs = stages.step(index).inputs();
            for (int input = 0; input < inputs.size(); input++) {
                if (reportOf(index).input(input).of(Outcome.LATE) > 0) {
                    losing.add(inputs.get(input));
                }
            }
        });
        return stages.plan().upstreamOf(losing);
    }

    private static boolean hasOperator(Operation operation) {
        return !(operation instanceof Scan
                || operation instanceof Operation.Write
                || operation instanceof Operation.Rejects);
    }

    private StepReport reportOf(int index) {
        return sum.find(stages.idOf(index));
    }

    private IntStream indexesOf(Predicate<Operation> wanted) {
        return IntStream.range(0, stages.plan().steps().size())
                .filter(index -> wanted.test(stages.step(index).operation()));
    }
}
