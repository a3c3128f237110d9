package dev.braid.internal.server.running;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.plan.Operation;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import dev.braid.row.RowBuilder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The last few records that a rule set aside for each reason, so that a flood of one kind does not hide another. */
public final class RecentRejects implements Sink, SinkWriter {
    private static final int MOST_FOR_A_REASON = 50;
    private static final int MOST_RECORD_BYTES = 4096;
    private static final int REASON = Operation.Rejects.COLUMNS.indexOf("reason");
    private static final int RECORD = Operation.Rejects.COLUMNS.indexOf("record");

    private record Line(long number, Row row) {}

    private final Map<String, Deque<Line>> byReason = new HashMap<>();
    private long count;

    /** Oldest first, with the fields of a reject line. */
    public synchronized List<Map<String, @Nullable Object>> lines() {
        return byReason.values().stream()
                .flatMap(Deque::stream)
                .sorted(Comparator.comparingLong(Line::number))
                .map(line -> fields(line.row()))
                .toList();
    }

    @Override
    public SinkWriter start(List<Layout> layouts) {
        return this;
    }

    @Override
    public Parcel encode(int query, RowBuffer rows) {
        List<Row> copies = new ArrayList<>();
        rows.forEach(row ->
                copies.add(row.end(RECORD) - row.start(RECORD) > MOST_RECORD_BYTES ? shortened(row) : row.copy()));
        return () -> keep(copies);
    }

    @Override
    public void flush() {}

    @Override
    public void finish() {}

    @Override
    public void close() {}

    private synchronized void keep(List<Row> rows) {
        for (Row row : rows) {
            Deque<Line> lines =
                    byReason.computeIfAbsent(String.valueOf(row.value(REASON)), reason -> new ArrayDeque<>());
            lines.add(new Line(count++, row));
            if (lines.size() > MOST_FOR_A_REASON) {
                lines.remove();
            }
        }
    }

    private static Row shortened(Row row) {
        RowBuilder shorter = new RowBuilder();
        shorter.restart(row.width(), Row.NO_TIME, false);
        for (int slot = 0; slot < row.width(); slot++) {
            if (slot == RECORD) {
                shorter.addValue(new String(row.bytes(), row.start(slot), MOST_RECORD_BYTES, UTF_8) + "...");
            } else {
                shorter.addCell(row, slot);
            }
        }
        return shorter.finish().copy();
    }

    private static Map<String, @Nullable Object> fields(Row row) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (int slot = 0; slot < row.width(); slot++) {
            fields.put(Operation.Rejects.COLUMNS.get(slot), row.value(slot));
        }
        return fields;
    }
}
