package dev.braid.internal.flink.step;

import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.flow.Outlet;
import dev.braid.internal.runtime.flow.Receiver;
import dev.braid.row.Row;

/** The head of a stream of rejects, which has no time until every step that it watches has ended. */
record RejectsRelay(Outlet outlet) implements Receiver {
    @Override
    public void accept(int input, Row row) {
        outlet.emit(row);
    }

    @Override
    public void advance(int input, long time) {
        outlet.advance(Times.onlyAtEnd(time));
    }
}
