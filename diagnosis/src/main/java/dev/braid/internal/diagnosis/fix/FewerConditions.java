package dev.braid.internal.diagnosis.fix;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.written.Edit;
import dev.braid.internal.core.written.WrittenJoin;
import dev.braid.internal.diagnosis.recording.Recording;
import dev.braid.internal.diagnosis.result.Cause;
import dev.braid.internal.diagnosis.result.Change;
import dev.braid.internal.diagnosis.search.Finding;
import dev.braid.internal.diagnosis.search.Trial;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Drops the conditions that most often stood alone between a record and its partner. */
final class FewerConditions implements Proposer {
    private static final int MOST_ALTERNATIVES = 2;

    private final Recording recording;
    private final int index;
    private final Map<List<Integer>, Long> missesByFailure = new LinkedHashMap<>();

    FewerConditions(Recording recording, int index) {
        this.recording = recording;
        this.index = index;
    }

    @Override
    public void learn(Finding finding, Trial nearest) {
        if (finding.cause() == Cause.CONDITION && nearest.flaws().size() == 1) {
            missesByFailure.merge(nearest.failedConditions(), 1L, Long::sum);
        }
    }

    @Override
    public List<Proposal> propose() {
        return missesByFailure.entrySet().stream()
                .sorted(Map.Entry.<List<Integer>, Long>comparingByValue().reversed())
                .limit(MOST_ALTERNATIVES)
                .map(failure -> without(failure.getKey()))
                .toList();
    }

    private Proposal without(List<Integer> places) {
        WrittenJoin written = recording.written().joins().get(index);
        List<WrittenJoin.Condition> kept = new ArrayList<>(written.conditions());
        List<String> dropped = new ArrayList<>();
        List<Edit> edits = new ArrayList<>();
        for (int place : places) {
            WrittenJoin.Condition condition = written.conditions().get(place);
            kept.remove(condition);
            dropped.add(condition.stretch().after(List.of()));
            // Two neighbours cannot both take the AND between them.
            boolean overlaps = !edits.isEmpty()
                    && edits.get(edits.size() - 1).end() > condition.removal().start();
            edits.add(overlaps ? condition.stretch().becomes("true") : condition.removal());
        }
        Join join = recording.joins().get(index);
        Operation changed =
                Rewrites.withJoin(recording, index, Rewrites.with(join, join.pairing(), kept, written.bounds()));
        return new Proposal(new Change.DroppedConditions(dropped), String.join(" AND ", dropped), edits, changed);
    }
}
