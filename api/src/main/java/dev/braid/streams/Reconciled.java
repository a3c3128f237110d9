package dev.braid.streams;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How two streams agree on one key. It has one record of each, and no step keeps it.
 *
 * @param left the first or last of the left's records with the key; null if it has none
 * @param differences the names of the comparisons on which the two differ, in their order
 */
public record Reconciled<V, W>(
        Status status, @Nullable V left, @Nullable W right, long leftCount, long rightCount, List<String> differences) {
    /** The first of these that holds. */
    public enum Status {
        /** The record's key is null, so it stands alone. */
        NO_KEY,
        /** A side that should have the key once has it more often. */
        DUPLICATE,
        /** One side lacks the key. */
        MISSING,
        MISMATCH,
        MATCHED
    }

    public Reconciled {
        differences = List.copyOf(differences);
    }

    static Object of(
            String status,
            @Nullable Object left,
            @Nullable Object right,
            long leftCount,
            long rightCount,
            List<String> differences) {
        return new Reconciled<>(
                Status.valueOf(status.toUpperCase(Locale.ROOT)), left, right, leftCount, rightCount, differences);
    }
}
