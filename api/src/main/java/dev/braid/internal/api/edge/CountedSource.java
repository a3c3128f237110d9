package dev.braid.internal.api.edge;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import org.jspecify.annotations.Nullable;

/** Stands for the elements of a list. Its rows have no cells: a row's position says which element it is. */
public final class CountedSource extends ObjectSource {
    private static final int RECORDS_PER_CHUNK = 4096;
    private static final byte[] NO_BYTES = {};

    private final int size;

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
            private int done;

            @Override
            public @Nullable Chunk next() {
                int from = done;
                int to = from + Math.min(size - from, RECORDS_PER_CHUNK);
                done = to;
                return from == to ? null : records -> add(from, to, records);
            }

            @Override
            public void close() {}
        };
    }

    private static void add(int from, int to, RecordSink records) {
        for (int index = from; index < to; index++) {
            records.begin(0, index + 1L);
            records.commit(NO_BYTES, 0, 0);
        }
    }
}
