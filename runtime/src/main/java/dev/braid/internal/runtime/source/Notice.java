package dev.braid.internal.runtime.source;

import dev.braid.internal.runtime.flow.Ledger;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;

/** Something other than a row that a chunk had to tell. */
sealed interface Notice {
    /** The offset in the batch of the row that followed it. */
    int before();

    /** A record that could not be read. */
    record Malformed(int before, int part, long offset, String rawText, String detail) implements Notice {
        /** Counts it in the ledger of its source, which is that step. */
        void setAside(int step, Ledger ledger) {
            RowBuilder place = new RowBuilder();
            place.restart(0, Row.NO_TIME, false);
            place.stampOrigin(step, part, offset);
            ledger.account().countIn();
            ledger.setAsideMalformed(place.finish(), rawText, detail);
        }
    }

    /** The records that follow arrived at this time. */
    record Arrival(int before, long time) implements Notice {}

    record LaneOpened(int before, int part) implements Notice {}

    /** No later record of the lane, late ones apart, is earlier than this. */
    record Promise(int before, int part, long time) implements Notice {}

    record LaneEnded(int before, int part) implements Notice {}
}
