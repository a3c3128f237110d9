package dev.braid.internal.formats.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.row.JsonCells;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Notes each record as "line: values", or if it is malformed as "line! raw text". */
public final class Transcript implements RecordSink {
    public final List<String> entries = new ArrayList<>();
    public final List<Row> rows = new ArrayList<>();
    public final List<String> rawTexts = new ArrayList<>();
    public final List<String> details = new ArrayList<>();

    /** Each cell's type and bytes, and each record's raw text. */
    public final List<String> exactly = new ArrayList<>();

    private final int width;
    private final RowBuilder builder = new RowBuilder();
    private long line;

    public Transcript(Selection selection) {
        width = selection.width();
    }

    public static Selection select(String... names) {
        return select(Selection.Reading.DETECTED, List.of(names));
    }

    public static Selection select(Selection.Reading reading, List<String> names) {
        return new Selection(
                names.stream().map(name -> new Selection.Field(name, reading)).toList(), false);
    }

    public static Selection wholeRecordAnd(String... names) {
        return new Selection(
                Stream.of(names).flatMap(name -> select(name).fields().stream()).toList(), true);
    }

    /** Reads until there are so many entries in all, or the source ends. */
    public Transcript read(SourceReader reader, int count) {
        while (entries.size() < count) {
            Chunk chunk = reader.next();
            if (chunk == null) {
                break;
            }
            chunk.decode(this);
        }
        return this;
    }

    public Transcript readAll(SourceReader reader) {
        try (reader) {
            for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
                chunk.decode(this);
            }
        }
        return this;
    }

    @Override
    public RowBuilder begin(int part, long offset) {
        line = offset;
        builder.restart(width, Row.NO_TIME, false);
        return builder;
    }

    @Override
    public void commit(byte[] raw, int from, int to) {
        Row row = builder.finish().copy();
        rows.add(row);
        ByteOutput values = new ByteOutput(64);
        for (int slot = 0; slot < width; slot++) {
            values.write(slot == 0 ? '[' : ',');
            JsonCells.write(row, slot, values);
            exactly.add(row.type(slot) + " "
                    + new String(row.bytes(), row.start(slot), row.end(slot) - row.start(slot), UTF_8));
        }
        entries.add(line + ": " + values + "]");
        String rawText = new String(raw, from, to - from, UTF_8);
        rawTexts.add(rawText);
        exactly.add(rawText);
    }

    @Override
    public void malformed(int part, long offset, String rawText, String detail) {
        entries.add(offset + "! " + rawText);
        exactly.add(offset + "! " + rawText + " " + detail);
        details.add(detail);
    }
}
