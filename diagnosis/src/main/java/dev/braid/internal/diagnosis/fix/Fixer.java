package dev.braid.internal.diagnosis.fix;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.diagnosis.recording.Recording;
import dev.braid.internal.diagnosis.result.Fix;
import dev.braid.internal.diagnosis.result.StepDiagnosis;
import dev.braid.internal.diagnosis.search.Finding;
import dev.braid.internal.diagnosis.search.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Learns from each miss of a step, and then says what would help. */
public final class Fixer {
    /** The fixes that match more, the best first; and the proposals that cost too much to try. */
    public record Verdict(List<Fix> fixes, List<StepDiagnosis.Untried> untried) {}

    private final Recording recording;
    private final List<List<Proposer>> proposersByJoin = new ArrayList<>();

    public Fixer(Recording recording) {
        this.recording = recording;
        for (int join = 0; join < recording.written().joins().size(); join++) {
            proposersByJoin.add(List.of(
                    new KeyExpressions(recording, join),
                    new WiderBounds(recording, join),
                    new IntervalInstead(recording),
                    new FewerConditions(recording, join)));
        }
    }

    public void learn(Finding finding) {
        Trial nearest = finding.nearest();
        if (nearest != null) {
            for (Proposer proposer : proposersByJoin.get(finding.link().join())) {
                proposer.learn(finding, nearest);
            }
        }
    }

    /** Is called once, with the step's own counts. */
    public Verdict conclude(Tally.StepCounts now) {
        List<List<Proposal>> alternatives = new ArrayList<>();
        proposersByJoin.forEach(proposers -> proposers.forEach(proposer -> alternatives.add(proposer.propose())));
        alternatives.add(new LongerWatermarks(recording).propose());
        long matchedNow =
                matched(alias -> requireNonNull(now.inputs().get(alias)).of(Outcome.MATCHED));
        List<Fix> fixes = new ArrayList<>();
        List<StepDiagnosis.Untried> untried = new ArrayList<>();
        for (List<Proposal> proposals : alternatives) {
            Fix best = null;
            for (Proposal proposal : proposals) {
                Fix fix = new Rehearsal(recording, proposal, now.out()).run();
                if (fix == null) {
                    untried.add(new StepDiagnosis.Untried(proposal.change(), proposal.sql()));
                } else if (matched(fix) > (best == null ? matchedNow : matched(best))) {
                    best = fix;
                }
            }
            if (best != null) {
                fixes.add(best);
            }
        }
        fixes.sort(Comparator.<Fix>comparingLong(this::matched).reversed());
        return new Verdict(fixes, untried);
    }

    private long matched(Fix fix) {
        return matched(alias -> requireNonNull(fix.matched().get(alias)));
    }

    /** Over the inputs that were asked about. */
    private long matched(Function<String, Long> byAlias) {
        return recording.written().chosen().keySet().stream()
                .mapToLong(input -> byAlias.apply(recording.alias(input)))
                .sum();
    }
}
