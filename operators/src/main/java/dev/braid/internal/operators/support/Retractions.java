package dev.braid.internal.operators.support;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the held copy of a row that has left a table. */
public final class Retractions {
    private Retractions() {}

    /** A cursor that stands on the copy; nothing if none is held. On a shelf in time order, it looks at few others. */
    public static Shelf.@Nullable Cursor find(Shelf shelf, Key key, Row row) {
        for (Shelf.Cursor held = shelf.ascending(key, row.time(), row.time()); held.next(); ) {
            if (isSame(held.row(), row)) {
                return held;
            }
        }
        return null;
    }

    private static boolean isSame(Row one, Row other) {
        return Arrays.equals(
                one.bytes(),
                one.offset(),
                one.offset() + one.sizeInBytes(),
                other.bytes(),
                other.offset(),
                other.offset() + other.sizeInBytes());
    }
}
