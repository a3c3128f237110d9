package dev.braid.internal.runtime.flow;

import dev.braid.internal.core.tally.Outcome;
import dev.braid.row.Row;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Is shown what happens at one input of one step, on the job's thread. Rows are lent. */
public interface Witness {
    /** A row has come. At a source, this is each row that it sends on. */
    default void arrived(Row row) {}

    /** A row has left a table that changes. */
    default void retracted(Row row) {}

    /** A row has been set aside, or has ended in a join or a reconcile with no partner. */
    default void ended(Row row, Outcome outcome) {}

    /** What is to be lent the reject line of each record that is set aside here, if anything. */
    default @Nullable Consumer<Row> rejectsReader() {
        return null;
    }

    /** Shows both what happens. At most one of them may read the rejects. */
    static Witness both(Witness first, Witness second) {
        return new Witness() {
            @Override
            public void arrived(Row row) {
                first.arrived(row);
                second.arrived(row);
            }

            @Override
            public void retracted(Row row) {
                first.retracted(row);
                second.retracted(row);
            }

            @Override
            public void ended(Row row, Outcome outcome) {
                first.ended(row, outcome);
                second.ended(row, outcome);
            }

            @Override
            public @Nullable Consumer<Row> rejectsReader() {
                return first.rejectsReader() != null ? first.rejectsReader() : second.rejectsReader();
            }
        };
    }
}
