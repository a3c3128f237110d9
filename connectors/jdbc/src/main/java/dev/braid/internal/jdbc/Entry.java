package dev.braid.internal.jdbc;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row, and what it does to the table. */
record Entry(int query, Row row, Changes.Change change) {
    /** As an outbox keeps them. Rows in a run mostly have one statement, which is written only when it changes. */
    static byte[] toBytes(List<Entry> entries) {
        RowBuilder values = new RowBuilder();
        return StateWriter.bytesOf(out -> {
            String sql = "";
            for (Entry entry : entries) {
                out.writeText(entry.change.sql().equals(sql) ? "" : entry.change.sql());
                sql = entry.change.sql();
                out.writeLong(entry.query);
                out.writeRow(entry.row);
                values.restart(entry.change.values().size(), Row.NO_TIME, false);
                entry.change.values().forEach(values::addValue);
                out.writeRow(values.finish());
            }
        });
    }

    static List<Entry> read(byte[] bytes) {
        StateReader in = new StateReader(bytes);
        List<Entry> entries = new ArrayList<>();
        for (String sql = ""; !in.isAtEnd(); ) {
            String changed = in.readText();
            sql = changed.isEmpty() ? sql : changed;
            int query = in.readInt();
            Row row = in.readRow();
            Row cells = in.readRow();
            List<@Nullable Object> values = new ArrayList<>(cells.width());
            for (int slot = 0; slot < cells.width(); slot++) {
                values.add(cells.value(slot));
            }
            entries.add(new Entry(query, row, new Changes.Change(sql, values)));
        }
        return entries;
    }
}
