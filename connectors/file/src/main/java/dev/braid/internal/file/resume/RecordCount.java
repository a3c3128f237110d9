package dev.braid.internal.file.resume;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How many records of one live file the job has had. Where its chunks end depends on timing, so a job that goes on
 * reads the file from its start and leaves out that many. It is for a polled reader, whose chunks are decoded in turn.
 */
public final class RecordCount {
    private final int width;
    private long toLeaveOut;
    private long given;

    /** The rows have so many cells. */
    public RecordCount(long givenBefore, int width) {
        this.toLeaveOut = givenBefore;
        this.given = givenBefore;
        this.width = width;
    }

    public long given() {
        return given;
    }

    /** The chunk without the records that an earlier run had. */
    public Chunk unseen(Chunk chunk) {
        return toLeaveOut == 0 ? chunk : new Rerouted(chunk, sink -> new Passing(sink, () -> !leavesOutNext()));
    }

    /** The same chunk, whose records count as given as they are decoded. */
    public Chunk counted(Chunk chunk) {
        return new Rerouted(
                chunk,
                sink -> new Passing(sink, () -> {
                    given++;
                    return true;
                }));
    }

    private boolean leavesOutNext() {
        if (toLeaveOut == 0) {
            return false;
        }
        toLeaveOut--;
        return true;
    }

    private final class Passing implements RecordSink {
        private final RecordSink sink;
        private final BooleanSupplier passesNext;
        private @Nullable RowBuilder discarded;
        private boolean passes;

        Passing(RecordSink sink, BooleanSupplier passesNext) {
            this.sink = sink;
            this.passesNext = passesNext;
        }

        @Override
        public RowBuilder begin(int part, long offset) {
            passes = passesNext.getAsBoolean();
            if (passes) {
                return sink.begin(part, offset);
            }
            if (discarded == null) {
                discarded = new RowBuilder();
            }
            discarded.restart(width, Row.NO_TIME, false);
            return discarded;
        }

        @Override
        public void commit(byte[] raw, int from, int to) {
            if (passes) {
                sink.commit(raw, from, to);
            }
        }

        @Override
        public void malformed(int part, long offset, String rawText, String detail) {
            if (passesNext.getAsBoolean()) {
                sink.malformed(part, offset, rawText, detail);
            }
        }
    }
}
