package dev.braid.internal.formats.plugin;

import dev.braid.connector.Layout;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.SinkWriter;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.formats.json.JsonMembers;
import dev.braid.internal.formats.write.Spool;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps rows on disk until the last has come, for a format that must state its columns before its rows. Columns are
 * combined by name. A row that it gives has a cell for each column that was known when the row came.
 */
public final class HeldRows implements AutoCloseable {
    private final String outputName;
    private final Limits limits;
    private final Consumer<Row> observer;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> indexes = new HashMap<>();
    private final Spool spool = new Spool("write JSON");
    private final ByteOutput run = new ByteOutput(1024);
    private final RowBuilder fields = new RowBuilder();
    private int readOffset = -1;
    private long count;

    /** The observer is lent each row as it comes, by one thread at a time. */
    public HeldRows(String outputName, List<Layout> layouts, Limits limits, Consumer<Row> observer) {
        this.outputName = outputName;
        this.limits = limits;
        this.observer = observer;
        for (Layout layout : layouts) {
            if (layout instanceof Layout.Columns columns) {
                columns.names().forEach(this::indexOf);
            }
        }
    }

    public List<String> names() {
        return names;
    }

    public long count() {
        return count;
    }

    /** See {@link SinkWriter#encode}. */
    public SinkWriter.Parcel encode(Layout layout, RowBuffer lent) {
        RowBuffer rows = new RowBuffer();
        lent.forEach(rows::add);
        return () -> add(layout, rows);
    }

    /** The next row, which is lent until the next call; null after the last. No more may be added. */
    public @Nullable Row next() {
        if (readOffset < 0 || readOffset == run.size()) {
            readOffset = 0;
            if (!spool.next(run)) {
                return null;
            }
        }
        Row row = new Row(run.array(), readOffset);
        readOffset += row.sizeInBytes();
        return row;
    }

    @Override
    public void close() {
        spool.close();
    }

    private void add(Layout layout, RowBuffer rows) {
        run.truncate(0);
        RowBuilder builder = new RowBuilder(run);
        int[] slots = layout instanceof Layout.Columns columns ? slotsOf(columns.names()) : null;
        for (Row row : rows) {
            if (slots != null) {
                keep(row, slots, builder);
            } else if (!row.isNull(0)) {
                keepDocument(row, builder);
            }
        }
        spool.add(run);
    }

    private void keepDocument(Row document, RowBuilder builder) {
        List<String> own = new ArrayList<>();
        for (JsonMembers members = new JsonMembers(document.bytes(), document.start(0)); members.next(); ) {
            own.add(members.name());
        }
        fields.restart(own.size(), Row.NO_TIME, false);
        for (JsonMembers members = new JsonMembers(document.bytes(), document.start(0)); members.next(); ) {
            fields.add(members.type(), document.bytes(), members.start(), members.end());
        }
        keep(fields.finish(), slotsOf(own), builder);
    }

    private void keep(Row row, int[] slots, RowBuilder builder) {
        builder.begin(slots.length, Row.NO_TIME, false);
        for (int slot : slots) {
            if (slot < 0) {
                builder.addMissing();
            } else {
                builder.addCell(row, slot);
            }
        }
        count++;
        observer.accept(builder.finish());
    }

    /** For each column, its slot in a row with these names, or -1. */
    private int[] slotsOf(List<String> own) {
        own.forEach(this::indexOf);
        int[] slots = new int[names.size()];
        Arrays.fill(slots, -1);
        for (int slot = 0; slot < own.size(); slot++) {
            slots[indexOf(own.get(slot))] = slot;
        }
        return slots;
    }

    private int indexOf(String name) {
        Integer known = indexes.get(name);
        if (known != null) {
            return known;
        }
        if (names.size() == limits.get(Limit.COLUMNS)) {
            throw new BraidException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The fields of the rows for " + outputName + " are past " + limits.describe(Limit.COLUMNS) + ".",
                    "Name the columns in SELECT, or write JSON.");
        }
        indexes.put(name, names.size());
        names.add(name);
        return names.size() - 1;
    }
}
