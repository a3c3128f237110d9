package dev.braid.internal.formats.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Refusal;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.formats.write.Destination;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import dev.braid.row.RowBuilder;
import java.util.List;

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

    /** One result of a rule, which may have no rows. */
    public static void writeResult(SinkWriter writer, long result, String... documents) {
        RowBuffer rows = new RowBuffer();
        RowBuilder builder = rows.builder();
        for (int index = 0; index < Math.max(1, documents.length); index++) {
            builder.begin(2, Row.NO_TIME, false);
            if (documents.length == 0) {
                builder.addValue(null);
            } else {
                byte[] json = documents[index].getBytes(UTF_8);
                builder.add(CellType.JSON, json, 0, json.length);
            }
            builder.addLong(result);
            builder.finish();
        }
        writer.encode(0, rows).deliver();
    }

    /** The first cell of each row that was refused since the last call, and why. */
    public static List<String> failures(SinkWriter writer) {
        return writer.takeRefusals().stream()
                .map(Refusal.Failed.class::cast)
                .map(failed -> JsonWriter.toJson(failed.row().value(0)) + ": " + failed.detail())
                .toList();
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

    public byte[] bytes() {
        return written.toByteArray();
    }

    public String text() {
        return written.toString();
    }
}
