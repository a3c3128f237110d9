package dev.braid.internal.formats.message;

import dev.braid.connector.RecordSink;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes records of one cell, and remembers its values. What is malformed is left for a reader to report. */
final class FieldValues implements RecordSink {
    private final RowBuilder record = new RowBuilder();
    private final List<@Nullable Object> values = new ArrayList<>();

    List<@Nullable Object> get() {
        return values;
    }

    @Override
    public RowBuilder begin(int part, long offset) {
        record.restart(1, Row.NO_TIME, false);
        return record;
    }

    @Override
    public void commit(byte[] raw, int from, int to) {
        values.add(record.finish().value(0));
    }

    @Override
    public void malformed(int part, long offset, String rawText, String detail) {}
}
