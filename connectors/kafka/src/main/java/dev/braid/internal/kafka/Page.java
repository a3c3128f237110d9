package dev.braid.internal.kafka;

import dev.braid.connector.Refusal;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of records that are under way to one topic, kept in case a broker refuses them. They lie end to end, since as
 * objects every garbage collection would copy each of them. A row with no cells is that of a {@link WholeRecords}.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Page(String topic, int query, byte[] rows, Consumer<Refusal> refusals) {
    /** Sets aside the rows of one record. Its value is needed only if they have no cells. */
    void refuse(int firstRowAt, int rowCount, byte @Nullable [] value, String detail) {
        int at = firstRowAt;
        for (int index = 0; index < rowCount; index++) {
            Row row = new Row(rows, at);
            refusals.accept(new Refusal.Failed(query, row.width() == 0 ? withValue(row, value) : row.copy(), detail));
            at += row.sizeInBytes();
        }
    }

    private static Row withValue(Row origin, byte @Nullable [] value) {
        RowBuilder out = new RowBuilder();
        out.restartFrom(origin, 1);
        out.addBytes(value);
        return out.finish();
    }
}
