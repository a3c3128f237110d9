package dev.braid.internal.html;

import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Gives the rows of a join or merge a status by the records that they were made from, which no column need show. */
final class Lineage {
    private static final int UNKNOWN = 0;

    /** The steps whose rows each stand for one row of their input. */
    private static final Set<Class<? extends Operation>> ROW_FOR_ROW = Set.of(
            Operation.Filter.class,
            Operation.Project.class,
            Operation.Unnest.class,
            Operation.Union.class,
            Operation.Deduplicate.class,
            Operation.Newest.class,
            Operation.LastRows.class,
            Operation.Analytic.class,
            Operation.Sort.class,
            Operation.Limit.class);

    private final List<Step> steps;
    private final int recordsWhenMatched;
    private final boolean isMerged;

    Lineage(Plan plan, Input rows) {
        steps = plan.steps();
        int[] records = new int[rows.step() + 1];
        for (int index = 0; index < records.length; index++) {
            records[index] = recordsInWholeRow(steps.get(index), records);
        }
        recordsWhenMatched = records[rows.step()];
        isMerged = plan.upstreamOf(List.of(rows)).stream()
                .anyMatch(index -> steps.get(index).operation() instanceof Operation.Union);
    }

    Status of(Row row) {
        if (recordsWhenMatched == UNKNOWN || (recordsWhenMatched == 1 && !isMerged)) {
            return Status.NONE;
        }
        List<Stamps.Origin> origins = Stamps.origins(row);
        if (recordsWhenMatched == 1) {
            return new Status("from " + names(origins), false);
        }
        return origins.size() == recordsWhenMatched ? Status.MATCHED : new Status("only in " + names(origins), true);
    }

    private String names(List<Stamps.Origin> origins) {
        StringJoiner names = new StringJoiner(" + ");
        origins.forEach(origin -> names.add(steps.get(origin.source()).name()));
        return names.toString();
    }

    /** How many records a row of the step is made from if every join found it a partner. */
    private static int recordsInWholeRow(Step step, int[] ofEarlierSteps) {
        if (step.operation() instanceof Scan) {
            return 1;
        }
        List<Integer> ofInputs = step.inputs().stream()
                .map(input -> ofEarlierSteps[input.step()])
                .toList();
        if (step.operation() instanceof Join && !ofInputs.contains(UNKNOWN)) {
            return ofInputs.get(Join.LEFT) + ofInputs.get(Join.RIGHT);
        }
        boolean areAlike = Set.copyOf(ofInputs).size() == 1;
        return areAlike && ROW_FOR_ROW.contains(step.operation().getClass()) ? ofInputs.get(0) : UNKNOWN;
    }
}
