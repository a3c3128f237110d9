package dev.braid.internal.runtime.source;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;

/**
 * How far a job has come in a source that gives the same chunks each time, to the very record.
 *
 * @param chunk the index of the last chunk that was begun
 * @param taken how many of its rows and notices were taken
 * @param lastPart with the offset, its last record, by which the chunk is known again
 */
record Place(int chunk, int taken, int lastPart, long lastOffset) {
    static final int ALL = Integer.MAX_VALUE;

    static Place in(Batch batch, int chunk, int taken) {
        return new Place(chunk, taken, batch.lastPart(), batch.lastOffset());
    }

    /** Drops the notices that were taken, and returns the offset of the first row that was not. */
    int findIn(Batch batch, String sourceName) {
        if (batch.lastPart() != lastPart || batch.lastOffset() != lastOffset) {
            throw notFound(sourceName);
        }
        return batch.passOver(taken);
    }

    static BraidException notFound(String sourceName) {
        return new BraidException(
                ErrorCode.STATE_MISMATCH,
                "'" + sourceName + "' does not have the records that it had when its state was saved.",
                "Put the input back as it was, or remove the state folder to start afresh.");
    }

    void save(StateWriter out) {
        out.writeLong(chunk);
        out.writeLong(taken);
        out.writeLong(lastPart);
        out.writeLong(lastOffset);
    }

    static Place restore(StateReader in) {
        return new Place(in.readInt(), in.readInt(), in.readInt(), in.readLong());
    }
}
