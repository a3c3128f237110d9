package dev.braid.internal.bench.micro;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Decodes a source on the caller's thread, with none of the runtime. */
final class Decoding implements RecordSink {
    private static final int ROWS_PER_BATCH = 2048;

    private final RowBuffer rows = new RowBuffer();
    private final RowBuilder builder = rows.builder();
    private final int width;
    private long count;

    private Decoding(int width) {
        this.width = width;
    }

    static Selection fields(List<String> names) {
        return new Selection(
                names.stream()
                        .map(name -> new Selection.Field(name, Selection.Reading.DETECTED))
                        .toList(),
                false);
    }

    /** Lends out each chunk's rows, and returns how many there were in all. */
    static long each(Source source, Selection selection, Consumer<RowBuffer> receiver) {
        Decoding decoding = new Decoding(selection.width());
        try (SourceReader reader = source.read(selection)) {
            for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
                chunk.decode(decoding);
                receiver.accept(decoding.rows);
                decoding.rows.clear();
            }
        }
        return decoding.count;
    }

    static List<RowBuffer> inBatches(Source source, Selection selection) {
        List<Row> all = new ArrayList<>();
        each(source, selection, rows -> rows.forEach(row -> all.add(row.copy())));
        List<RowBuffer> batches = new ArrayList<>();
        for (int first = 0; first < all.size(); first += ROWS_PER_BATCH) {
            RowBuffer batch = new RowBuffer();
            all.subList(first, Math.min(all.size(), first + ROWS_PER_BATCH)).forEach(batch::add);
            batches.add(batch);
        }
        return batches;
    }

    @Override
    public RowBuilder begin(int part, long offset) {
        builder.begin(width, Row.NO_TIME, false);
        return builder;
    }

    @Override
    public void commit(byte[] raw, int from, int to) {
        builder.finish();
        count++;
    }

    @Override
    public void malformed(int part, long offset, String rawText, String detail) {
        throw new IllegalStateException("Line " + offset + " of a generated file is malformed: " + detail);
    }
}
