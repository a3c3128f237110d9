package dev.braid.internal.api.record;

import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a typed stream's rows. A key and a value have two each: the tag of a {@link Carrier}, which is missing if
 * the object is null, and then the object's bytes if it has any.
 */
public final class Cells {
    public static final int KEY = 0;
    public static final int VALUE = 2;
    public static final int HEADERS = 4;

    /** What the next step compares. It is set only on the way into a step that has a key. */
    public static final int MATCH = 5;

    public static final int WIDTH = 6;

    private Cells() {}

    /** Adds the two cells of a row's key or value, as they stand. */
    public static void copy(Row row, int part, RowBuilder out) {
        out.addCells(row, part, part + 2);
    }

    /** Adds the last two cells, for a row that comes from the record whose cells start at {@code start}. */
    public static Row finish(Row parent, int start, RowBuilder out) {
        out.addCell(parent, start + HEADERS);
        out.addMissing();
        return out.finish();
    }

    public static byte @Nullable [] bytes(Row row, int slot) {
        return row.isNull(slot) ? null : Arrays.copyOfRange(row.bytes(), row.start(slot), row.end(slot));
    }
}
