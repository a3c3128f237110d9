package dev.braid.internal.file.resume;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;

/**
 * How far the records of one live file have been given to the job. Where its chunks end depends on timing, so a job that
 * goes on reads the file from its start, and leaves out the lines that it has had. For the job's thread.
 */
public final class LineProgress {
    private final long givenBefore;
    private final int width;
    private long given;

    /** The rows have so many cells. */
    public LineProgress(long givenBefore, int width) {
        this.givenBefore = givenBefore;
        this.given = givenBefore;
        this.width = width;
    }

    /** The first line of the last record that was given. */
    public long given() {
        return given;
    }

    /** The chunk without the records that an earlier run had. */
    public Chunk unseen(Chunk chunk) {
        return givenBefore == 0 ? chunk : sink -> chunk.decode(new Passing(sink, givenBefore, false));
    }

    /** The same chunk, whose records count as given once it is decoded. */
    public Chunk noted(Chunk chunk) {
        return sink -> chunk.decode(new Passing(sink, Long.MIN_VALUE, true));
    }

    private final class Passing implements RecordSink {
        private final RecordSink sink;
        private final long after;
        private final boolean notes;
        private final RowBuilder discarded = new RowBuilder();
        private boolean passes;

        Passing(RecordSink sink, long after, boolean notes) {
            this.sink = sink;
            this.after = after;
            this.notes = notes;
        }

        @Override
        public RowBuilder begin(int part, long offset) {
            if (comeTo(offset)) {
                return sink.begin(part, offset);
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
            if (comeTo(offset)) {
                sink.malformed(part, offset, rawText, detail);
            }
        }

        private boolean comeTo(long line) {
            passes = line > after;
            if (notes) {
                given = line;
            }
            return passes;
        }
    }
}
