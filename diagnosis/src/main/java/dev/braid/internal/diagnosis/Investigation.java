package dev.braid.internal.diagnosis;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Endpoint;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.written.WrittenPlan;
import dev.braid.internal.diagnosis.fix.Fixer;
import dev.braid.internal.diagnosis.recording.Allowance;
import dev.braid.internal.diagnosis.recording.Approaches;
import dev.braid.internal.diagnosis.recording.Journal;
import dev.braid.internal.diagnosis.recording.Lateness;
import dev.braid.internal.diagnosis.recording.Recording;
import dev.braid.internal.diagnosis.recording.Workbench;
import dev.braid.internal.diagnosis.result.InputDiagnosis;
import dev.braid.internal.diagnosis.result.Miss;
import dev.braid.internal.diagnosis.result.StepDiagnosis;
import dev.braid.internal.diagnosis.search.MissFinder;
import dev.braid.internal.runtime.flow.Observer;
import dev.braid.internal.runtime.flow.Positions;
import dev.braid.internal.runtime.flow.Witness;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds out why the joins of one job left records with no partner. It is the job's {@link Observer}, so the job itself
 * decides which records those are. It can be asked once the job has ended, or while that is paused.
 */
public final class Investigation implements Observer {
    private record Post(int step, int input) {}

    private final WrittenPlan script;
    private final Connectors connectors;
    private final Allowance allowance;
    private final List<Recording> recordings = new ArrayList<>();
    private final Map<Integer, Lateness> latenessByStep = new HashMap<>();
    private final Map<Post, Witness> witnesses = new HashMap<>();

    /** The connectors are those that the plan was made with, and should be an {@link Onlooker}'s. */
    public Investigation(WrittenPlan script, Connectors connectors, Allowance allowance) {
        this.script = script;
        this.connectors = connectors;
        this.allowance = allowance;
    }

    @Override
    public void locateBy(Positions positions) {
        Workbench workbench = new Workbench(script.plan(), positions);
        script.steps().forEach((index, written) -> {
            if (!written.chosen().isEmpty()) {
                recordings.add(record(index, workbench));
            }
        });
    }

    @Override
    public @Nullable Witness witness(int step, int input) {
        return witnesses.get(new Post(step, input));
    }

    /** Gives every miss that was asked about, without a timeline: by step, then by input, then as they came. */
    public void forEachMiss(Consumer<Miss> action) {
        for (Recording recording : recordings) {
            MissFinder finder = new MissFinder(recording);
            Misses misses = new Misses(recording);
            for (int input = 0; input < recording.journal().inputCount(); input++) {
                finder.forEachMiss(input, finding -> action.accept(misses.of(finding, false)));
            }
        }
    }

    /**
     * Groups the misses, with so many examples of each group, and tries fixes.
     *
     * @param prefix what the tally has before the names of this job's steps
     */
    public List<StepDiagnosis> diagnose(Tally tally, String prefix, int examples) {
        List<StepDiagnosis> steps = new ArrayList<>();
        for (Recording recording : recordings) {
            Tally.StepCounts counts = tally.steps().stream()
                    .filter(step -> step.name().equals(prefix + recording.step().name()))
                    .findFirst()
                    .orElseThrow();
            steps.add(diagnose(recording, counts, examples));
        }
        return steps;
    }

    /** The same for the one step of this index, with no examples. */
    public StepDiagnosis diagnose(int step, Tally.StepCounts counts) {
        return diagnose(recordingOf(step), counts, 0);
    }

    /** The record of a step's input that was read at a position, with its timeline, if it found no partner. */
    public Optional<Miss> missAt(int step, int input, String position) {
        Recording recording = recordingOf(step);
        return new MissFinder(recording)
                .first(input, row -> recording.workbench().position(row).equals(position))
                .map(finding -> new Misses(recording).of(finding, true));
    }

    private StepDiagnosis diagnose(Recording recording, Tally.StepCounts counts, int examples) {
        MissFinder finder = new MissFinder(recording);
        Fixer fixer = new Fixer(recording);
        List<InputDiagnosis> inputs = new ArrayList<>();
        for (int input = 0; input < recording.journal().inputCount(); input++) {
            Grouping grouping = new Grouping(recording, examples);
            finder.forEachMiss(input, finding -> {
                grouping.add(finding);
                fixer.learn(finding);
            });
            Account account = requireNonNull(counts.inputs().get(recording.alias(input)));
            int records = recording.journal().rows(input).size();
            inputs.add(new InputDiagnosis(
                    recording.alias(input),
                    records,
                    account.of(Outcome.MATCHED),
                    account.of(Outcome.UNMATCHED) + account.of(Outcome.NO_KEY),
                    others(account, records - account.in()),
                    recording.written().chosen().containsKey(input) ? grouping.groups() : null));
        }
        Fixer.Verdict verdict = fixer.conclude(counts);
        String rule = connectors.environment().jobName().orElse("");
        return new StepDiagnosis(
                rule, recording.step().name(), counts.kind(), counts.out(), inputs, verdict.fixes(), verdict.untried());
    }

    private static Map<Outcome, Long> others(Account account, long lateBeforeTheStep) {
        Map<Outcome, Long> others = new EnumMap<>(Outcome.class);
        for (Outcome outcome : EnumSet.complementOf(EnumSet.of(Outcome.MATCHED, Outcome.UNMATCHED, Outcome.NO_KEY))) {
            long count = account.of(outcome) + (outcome == Outcome.LATE ? lateBeforeTheStep : 0);
            if (count > 0) {
                others.put(outcome, count);
            }
        }
        return others;
    }

    private Recording record(int index, Workbench workbench) {
        Step step = script.plan().steps().get(index);
        Journal journal = new Journal(step.inputs().size(), allowance);
        for (int input = 0; input < step.inputs().size(); input++) {
            post(index, input, journal.witness(input));
        }
        Map<Integer, Lateness> lateness = new HashMap<>();
        new Approaches(script.plan(), step, journal, workbench, this::post)
                .directSources().stream().forEach(source -> {
                    Scan scan = (Scan) script.plan().steps().get(source).operation();
                    // A memory topic mostly goes by its writers' time, whatever its WATERMARK.
                    if (scan.time() != null
                            && scan.time().waitNanos() != Times.END
                            && !scan.source().type().equals(Onlooker.TOPICS)) {
                        long wait = scan.time().waitNanos();
                        lateness.put(
                                source,
                                latenessByStep.computeIfAbsent(source, unused -> watch(source, scan.source(), wait)));
                    }
                });
        return new Recording(script, index, journal, lateness, workbench);
    }

    private Lateness watch(int step, Endpoint source, long waitNanos) {
        Lateness lateness =
                new Lateness(source.name(), waitNanos, connectors.source(source).hasLanes());
        post(step, 0, lateness);
        return lateness;
    }

    private void post(int step, int input, Witness witness) {
        witnesses.merge(new Post(step, input), witness, Witness::both);
    }

    private Recording recordingOf(int step) {
        return recordings.stream()
                .filter(recording -> recording.index() == step)
                .findFirst()
                .orElseThrow();
    }
}
