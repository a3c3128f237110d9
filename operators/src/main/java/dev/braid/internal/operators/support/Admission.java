package dev.braid.internal.operators.support;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.key.KeyReader;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.Context;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/** The checks that many operators make before they take a row. */
public final class Admission {
    private Admission() {}

    /** Sets a late row aside, and says whether it did. */
    public static boolean refuseLate(Context context, int input, Row row) {
        if (row.isLate()) {
            context.setAside(input, row, Outcome.LATE, "it came after its stream's WATERMARK had passed its time");
        }
        return row.isLate();
    }

    /** Sets aside a row that has no place in time order, and says whether it did. */
    public static boolean refuseUnordered(Context context, int input, Row row) {
        if (refuseLate(context, input, row)) {
            return true;
        }
        if (row.time() == Row.NO_TIME) {
            context.setAside(
                    input, row, Outcome.FAILED, "it has no event time, as it is a table's row that matched nothing");
            return true;
        }
        return false;
    }

    /** The row's key for {@link Operator#partition}: null if it has none, or reading it fails. */
    public static @Nullable Key keyOrNull(KeyReader keys, Row row) {
        try {
            return keys.read(row);
        } catch (ValueException e) {
            return null;
        }
    }
}
