package dev.braid.internal.api.edge;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Recovery;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import org.jspecify.annotations.Nullable;

/** Stands for the elements of a list. Its rows have no cells: a row's position says which element it is. */
public final class CountedSource extends ObjectSource {
    private static final int RECORDS_PER_CHUNK = 4096;
    private static final byte[] NO_BYTES = {};

    private final int size;
    private int taken;

    public CountedSource(String name, int size) {
        super(name);
        this.size = size;
    }

    @Override
    public boolean isLive() {
        return false;
    }

    @Override
    public SourceReader read(Selection selection) {
        return new SourceReader() {
            private int done = taken;

            @Override
            public @Nullable Chunk next() {
                int from = done;
                int to = from + Math.min(size - from, RECORDS_PER_CHUNK);
                done = to;
                return from == to ? null : chunk(from, to);
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public boolean canReplay() {
        return true;
    }

    /** Only its size can tell one list from another. */
    @Override
    public void recover(Recovery recovery) {
        recovery.saved().map(StateReader::new).ifPresent(saved -> {
            if (saved.readInt() != size) {
                throw new BraidException(
                        ErrorCode.STATE_MISMATCH,
                        "'" + partName(0) + "' has another size than when its state was saved.",
                        "Give it the same elements.");
            }
            taken = saved.readInt();
        });
    }

    @Override
    public byte[] bookmark() {
        return StateWriter.bytesOf(out -> {
            out.writeLong(size);
            out.writeLong(taken);
        });
    }

    private Chunk chunk(int from, int to) {
        return new Chunk() {
            @Override
            public void decode(RecordSink records) {
                add(from, to, records);
            }

            @Override
            public void taken() {
                taken = to;
            }
        };
    }

    private static void add(int from, int to, RecordSink records) {
        for (int index = from; index < to; index++) {
            records.begin(0, index + 1L);
            records.commit(NO_BYTES, 0, 0);
        }
    }
}
