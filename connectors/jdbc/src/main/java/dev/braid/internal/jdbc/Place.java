package dev.braid.internal.jdbc;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;

/** How far a job with state has come in a source's rows. Only the job's thread moves it, as it takes each chunk. */
abstract class Place {
    private static final int FORMAT = 1;

    private final String sourceName;
    private final String reading;

    /** How many rows have been taken, in every run. */
    long rows;

    /** The reading is what the source must go on reading, in words that a user would know. */
    Place(String sourceName, String reading) {
        this.sourceName = sourceName;
        this.reading = reading;
    }

    abstract void saveRest(StateWriter out);

    abstract void restoreRest(StateReader in);

    final byte[] toBytes() {
        return StateWriter.bytesOf(out -> {
            out.writeLong(FORMAT);
            out.writeText(reading);
            out.writeLong(rows);
            saveRest(out);
        });
    }

    final void restore(byte[] bookmark) {
        StateReader in = new StateReader(bookmark);
        in.requireFormat(FORMAT, "The position of '" + sourceName + "'");
        String before = in.readText();
        if (!before.equals(reading)) {
            throw mismatch("it was reading " + before);
        }
        rows = in.readLong();
        restoreRest(in);
    }

    final BraidException mismatch(String why) {
        return new BraidException(
                ErrorCode.STATE_MISMATCH, "'" + sourceName + "' cannot go on from where it was: " + why + ".", "");
    }
}
