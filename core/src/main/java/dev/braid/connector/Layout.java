package dev.braid.connector;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the cells of the rows that a query writes stand for. */
public sealed interface Layout {
    /** How many cells it has. Those of a sink's {@link Sink#carriedMetadata} come after them. */
    default int width() {
        if (this instanceof Columns columns) {
            return columns.names().size();
        }
        return this instanceof Results ? 2 : 1;
    }

    /** Where a reconciliation's verdicts are among the columns or fields. */
    default Verdicts verdicts() {
        return Verdicts.NONE;
    }

    /**
     * The names under which a reconciliation's own columns are written, each null if the query left it out.
     *
     * @param status for {@code _status}
     * @param differences for {@code _diff}
     * @param colour for {@code gridRowColor}
     * @param compared for each name that {@code _diff} may hold, the columns that show what was compared
     */
    record Verdicts(
            @Nullable String status,
            @Nullable String differences,
            @Nullable String colour,
            Map<String, List<String>> compared) {
        /** For rows that come from no reconciliation. */
        public static final Verdicts NONE = new Verdicts(null, null, null, Map.of());

        public Verdicts {
            compared = Map.copyOf(compared);
        }
    }

    /** One cell for each name. A cell with no value is written as null. */
    record Columns(List<String> names, Verdicts verdicts) implements Layout {
        public Columns {
            names = List.copyOf(names);
        }

        public Columns(List<String> names) {
            this(names, Verdicts.NONE);
        }
    }

    /** One cell, of type {@code JSON}, with an object whose fields may differ from row to row. */
    record Document(Verdicts verdicts) implements Layout {
        public Document() {
            this(Verdicts.NONE);
        }
    }

    /**
     * A rule's rows, which come in results: all those of one window, or that one record gave. The first cell is as in a
     * {@link Document}, or null in the one row that stands for a result with no rows. Consecutive rows whose second cells
     * have the same bytes are one result, which a {@link SinkWriter#flush} also ends.
     */
    record Results() implements Layout {}
}
