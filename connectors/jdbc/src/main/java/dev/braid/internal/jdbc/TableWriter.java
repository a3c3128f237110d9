package dev.braid.internal.jdbc;

import dev.braid.connector.Layout;
import dev.braid.connector.Refusal;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.formats.outbox.Outbox;
import dev.braid.internal.formats.read.RowMap;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what each batch of rows does to the table, and hands that on. */
final class TableWriter implements SinkWriter {
    private final List<Layout> layouts;
    private final Changes changes;
    private final TableTarget target;

    /** Null unless the job keeps state. Otherwise each batch is committed as it is delivered. */
    private final @Nullable Outbox outbox;

    private final Queue<Refusal> refusals = new ConcurrentLinkedQueue<>();

    TableWriter(List<Layout> layouts, Changes changes, TableTarget target, @Nullable Outbox outbox) {
        this.layouts = layouts;
        this.changes = changes;
        this.target = target;
        this.outbox = outbox;
    }

    @Override
    public Parcel encode(int query, RowBuffer rows) {
        List<Entry> entries = new ArrayList<>();
        List<Refusal> unfit = new ArrayList<>();
        for (Row row : rows) {
            try {
                Map<?, ?> record = record(layouts.get(query), row);
                if (record != null) {
                    entries.add(new Entry(query, row.copy(), changes.of(record)));
                }
            } catch (ValueException e) {
                unfit.add(new Refusal.Failed(query, row.copy(), e.problem()));
            }
        }
        byte[] staged = outbox == null ? new byte[0] : Entry.toBytes(entries);
        return () -> {
            refusals.addAll(unfit);
            if (outbox == null) {
                refusals.addAll(target.write(entries));
            } else if (!entries.isEmpty()) {
                outbox.add(query, entries.size(), staged);
            }
        };
    }

    @Override
    public List<Refusal> takeRefusals() {
        return Stream.generate(refusals::poll).takeWhile(Objects::nonNull).toList();
    }

    @Override
    public void flush() {}

    @Override
    public void finish() {}

    @Override
    public void close() {
        target.close();
    }

    /** Null for the row that stands for an empty window. */
    private static @Nullable Map<?, ?> record(Layout layout, Row row) {
        return layout instanceof Layout.Columns columns ? new RowMap(columns.names(), row) : (Map<?, ?>) row.value(0);
    }
}
