package dev.braid.internal.formats.read;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.connector.SourceReader;
import dev.braid.error.BraidException;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.List;

/** Collects the first rows of some inputs. */
public final class Sample implements RecordSink {
    private static final int MOST_ROWS = 100;
    private static final int MOST_CHUNKS = 16;

    private final int width;
    private final RowBuilder builder = new RowBuilder();
    private final List<Row> rows = new ArrayList<>();
    private int chunks;

    public Sample(int width) {
        this.width = width;
    }

    public boolean isFull() {
        return rows.size() >= MOST_ROWS || chunks >= MOST_CHUNKS;
    }

    /** Takes rows until it is full, and closes the reader. */
    public void takeFrom(SourceReader reader) {
        try (reader) {
            while (!isFull()) {
                Chunk chunk = reader.next();
                if (chunk == null) {
                    return;
                }
                chunks++;
                chunk.decode(this);
            }
        } catch (BraidException ignored) {
            // Either no more has come yet, or reading proper will report this in its turn.
        }
    }

    public List<Row> rows() {
        return rows;
    }

    @Override
    public RowBuilder begin(int part, long offset) {
        builder.restart(width, Row.NO_TIME, false);
        return builder;
    }

    @Override
    public void commit(byte[] raw, int from, int to) {
        if (rows.size() < MOST_ROWS) {
            rows.add(builder.finish().copy());
        }
    }

    @Override
    public void malformed(int part, long offset, String rawText, String detail) {}
}
