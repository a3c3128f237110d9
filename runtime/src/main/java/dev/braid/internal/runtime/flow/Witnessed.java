package dev.braid.internal.runtime.flow;

import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.util.List;

/** A step whose inputs' witnesses see each row before it does. */
public record Witnessed(Receiver step, List<Ledger> ledgers) implements Receiver {
    /** The step itself, if nobody is watching it. */
    public static Receiver ifWatched(Receiver step, List<Ledger> ledgers) {
        for (Ledger ledger : ledgers) {
            if (ledger.witness() != null) {
                return new Witnessed(step, ledgers);
            }
        }
        return step;
    }

    @Override
    public void accept(int input, Row row) {
        Witness witness = ledgers.get(input).witness();
        if (witness != null) {
            witness.arrived(row);
        }
        step.accept(input, row);
    }

    @Override
    public void retract(int input, Row row) {
        Witness witness = ledgers.get(input).witness();
        if (witness != null) {
            witness.retracted(row);
        }
        step.retract(input, row);
    }

    @Override
    public void expect(int input, RowBuffer rows, int from) {
        step.expect(input, rows, from);
    }

    @Override
    public void advance(int input, long time) {
        step.advance(input, time);
    }
}
