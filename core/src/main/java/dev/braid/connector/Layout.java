package dev.braid.connector;

import java.util.List;

/** What the cells of the rows that a query writes stand for. */
public sealed interface Layout {
    /** How many cells it has. Those of a sink's {@link Sink#carriedMetadata} come after them. */
    default int width() {
        if (this instanceof Columns columns) {
            return columns.names().size();
        }
        return this instanceof Results ? 2 : 1;
    }

    /** One cell for each name. A cell with no value is written as null. */
    record Columns(List<String> names) implements Layout {
        public Columns {
            names = List.copyOf(names);
        }
    }

    /** One cell, of type {@code JSON}, with an object whose fields may differ from row to row. */
    record Document() implements Layout {}

    /**
     * A rule's rows, which come in results: all those of one window, or that one record gave. The first cell is as in a
     * {@link Document}, or null in the one row that stands for a result with no rows. Consecutive rows whose second cells
     * have the same bytes are one result, which a {@link SinkWriter#flush} also ends.
     */
    record Results() implements Layout {}
}
