package dev.braid.internal.runtime.model;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.runtime.harness.Fact;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The meaning of a table that changes, and of a join to it: a list that is edited, and searched by nested loops. */
public final class ChangingTableModel {
    private final Operation table;
    private final List<Fact> rows = new ArrayList<>();
    private final Answer answer = new Answer(1);

    /** The table is a {@link Operation.Newest} or a {@link Operation.LastRows}. */
    public ChangingTableModel(Operation table) {
        this.table = table;
    }

    public List<Fact> rows() {
        return List.copyOf(rows);
    }

    public List<Map<Outcome, Long>> counts() {
        return answer.counts();
    }

    public void take(Fact fact) {
        answer.count(0, table instanceof Operation.Newest newest ? upsert(newest, fact) : append(fact));
    }

    private Outcome append(Fact fact) {
        rows.add(fact);
        if (rows.size() > ((Operation.LastRows) table).count()) {
            rows.remove(0);
        }
        return Outcome.PASSED;
    }

    private Outcome upsert(Operation.Newest newest, Fact fact) {
        if (Meaning.anyFails(newest.key(), fact)) {
            return Outcome.FAILED;
        }
        List<String> key = Meaning.key(newest.key(), fact);
        if (key.contains(null)) {
            return Outcome.NO_KEY;
        }
        Predicate<Fact> sameKey = row -> Meaning.key(newest.key(), row).equals(key);
        if (rows.stream().anyMatch(sameKey.and(row -> row.time() > fact.time()))) {
            return Outcome.DUPLICATE;
        }
        rows.removeIf(sameKey);
        if (newest.removal() != null && Meaning.holds(newest.removal(), fact)) {
            return Outcome.FILTERED;
        }
        rows.add(fact);
        return Outcome.PASSED;
    }

    /** What one record of a stream gives when it meets these rows of a table, which is its join's right input. */
    public static List<Fact> meet(Join join, Fact record, List<Fact> tableRows) {
        Answer joined = new Answer(2);
        new JoinModel(join, new int[] {Fact.WIDTH, Fact.WIDTH}, joined).run(List.of(record), tableRows);
        return joined.rows().stream().filter(row -> row.cell(Fact.ID) != null).toList();
    }
}
