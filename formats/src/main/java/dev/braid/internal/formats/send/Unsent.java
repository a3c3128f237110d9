package dev.braid.internal.formats.send;

import dev.braid.connector.Layout;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.formats.read.RowMap;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The rows that a checkpoint holds for a sink of messages. They are rows and not payloads, so that they go where and as
 * the sink says after a restart, and so that no header with a secret is saved.
 *
 * @param shapes those of the job that saved them
 */
record Unsent(List<Shape> shapes, List<Group> groups) {
    static final Unsent NONE = new Unsent(List.of(), List.of());

    /** The rows of one message, or of a batch that is not yet full. */
    record Group(int query, boolean lingers, List<Row> rows) {}

    /**
     * What one query's cells stand for.
     *
     * @param columns none if the first cell is a document
     */
    record Shape(List<String> columns, int width) {
        static Shape of(Layout layout) {
            return new Shape(layout instanceof Layout.Columns named ? named.names() : List.of(), layout.width());
        }

        /** A row of this shape in another, as far as their fields agree. */
        Row convert(Row row, Shape other) {
            if (equals(other)) {
                return row;
            }
            Object record = columns.isEmpty() ? row.value(0) : new RowMap(columns, row);
            RowBuilder builder = new RowBuilder();
            builder.restartFrom(row, other.width);
            if (other.columns.isEmpty()) {
                builder.addValue(record);
                builder.addMissing(other.width - 1);
            }
            for (String name : other.columns) {
                builder.addValue(record instanceof Map<?, ?> fields ? fields.get(name) : null);
            }
            return builder.finish().copy();
        }
    }

    static Unsent restore(StateReader in) {
        List<Shape> shapes = new ArrayList<>();
        for (int count = in.readCount(); count > 0; count--) {
            shapes.add(new Shape(in.readTexts(), in.readInt()));
        }
        List<Group> groups = new ArrayList<>();
        for (int count = in.readCount(); count > 0; count--) {
            int query = in.readInt();
            if (query < 0 || query >= shapes.size()) {
                throw StateReader.damaged("a message is of no query");
            }
            groups.add(new Group(
                    query,
                    in.readBoolean(),
                    Stream.generate(in::readRow).limit(in.readCount()).toList()));
        }
        return new Unsent(shapes, groups);
    }

    void save(StateWriter out) {
        out.writeLong(shapes.size());
        for (Shape shape : shapes) {
            out.writeTexts(shape.columns);
            out.writeLong(shape.width);
        }
        out.writeLong(groups.size());
        for (Group group : groups) {
            out.writeLong(group.query);
            out.writeBoolean(group.lingers);
            out.writeLong(group.rows.size());
            group.rows.forEach(out::writeRow);
        }
    }

    /** The groups as a job with these shapes would have given them. Those of a query that is gone go to the last. */
    List<Group> fittedTo(List<Shape> present) {
        List<Group> fitted = new ArrayList<>();
        for (Group group : groups) {
            int query = Math.min(group.query, present.size() - 1);
            List<Row> rows = group.rows.stream()
                    .map(row -> shapes.get(group.query).convert(row, present.get(query)))
                    .toList();
            fitted.add(new Group(query, group.lingers, rows));
        }
        return fitted;
    }
}
