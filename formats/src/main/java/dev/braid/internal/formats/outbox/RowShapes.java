package dev.braid.internal.formats.outbox;

import dev.braid.connector.Layout;
import dev.braid.connector.Refusal;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.formats.read.RowMap;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the cells of each query's rows stand for. It is saved with them, since the job may be changed before they are written.
 *
 * @param columns for each query its columns' names, or none if its rows are documents
 */
record RowShapes(List<List<String>> columns) {
    static RowShapes of(List<Layout> layouts) {
        return new RowShapes(layouts.stream()
                .map(layout -> layout instanceof Layout.Columns named ? named.names() : List.<String>of())
                .toList());
    }

    static RowShapes restore(StateReader in) {
        return new RowShapes(Stream.generate(() ->
                        Stream.generate(in::readText).limit(in.readCount()).toList())
                .limit(in.readCount())
                .toList());
    }

    void save(StateWriter out) {
        out.writeLong(columns.size());
        for (List<String> names : columns) {
            out.writeLong(names.size());
            names.forEach(out::writeText);
        }
    }

    /** A row of this shape as the job that has the other would have given it, as far as their fields agree. */
    Refusal.Failed convert(Refusal.Failed refusal, RowShapes other) {
        if (equals(other)) {
            return refusal;
        }
        List<String> from = columns.get(refusal.query());
        Object record = from.isEmpty() ? refusal.row().value(0) : new RowMap(from, refusal.row());
        int query = Math.min(refusal.query(), other.columns.size() - 1);
        List<String> to = other.columns.get(query);
        RowBuilder builder = new RowBuilder();
        builder.restartFrom(refusal.row(), Math.max(1, to.size()));
        if (to.isEmpty()) {
            builder.addValue(record);
        }
        to.forEach(name -> builder.addValue(record instanceof Map<?, ?> fields ? fields.get(name) : null));
        Row converted = builder.finish();
        return new Refusal.Failed(query, converted, refusal.detail());
    }
}
