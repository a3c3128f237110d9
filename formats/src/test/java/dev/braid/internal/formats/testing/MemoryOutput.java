package dev.braid.internal.formats.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.formats.write.Destination;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import dev.braid.row.RowBuilder;

/** A destination in memory, and ways to give a writer rows. */
public final class MemoryOutput implements Destination {
    private final ByteOutput written = new ByteOutput(64);

    public static void writeRow(SinkWriter writer, int query, Object... values) {
        RowBuffer rows = new RowBuffer();
        RowBuilder builder = rows.builder();
        builder.begin(values.length, Row.NO_TIME, false);
        for (Object value : values) {
            builder.addValue(value);
        }
        builder.finish();
        writer.encode(query, rows).deliver();
    }

    public static void writeDocuments(SinkWriter writer, int query, String... documents) {
        RowBuffer rows = new RowBuffer();
        RowBuilder builder = rows.builder();
        for (String document : documents) {
            byte[] json = document.getBytes(UTF_8);
            builder.begin(1, Row.NO_TIME, false);
            builder.add(CellType.JSON, json, 0, json.length);
            builder.finish();
        }
        writer.encode(query, rows).deliver();
    }

    @Override
    public void write(byte[] bytes, int from, int to) {
        written.write(bytes, from, to);
    }

    @Override
    public void flush() {}

    @Override
    public void finish() {}

    @Override
    public void close() {}

    public String text() {
        return written.toString();
    }
}
