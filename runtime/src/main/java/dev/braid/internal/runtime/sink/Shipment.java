package dev.braid.internal.runtime.sink;

import dev.braid.connector.SinkWriter;
import dev.braid.internal.runtime.work.Completion;
import dev.braid.row.RowBuffer;
import org.jspecify.annotations.Nullable;

/** One batch of one query's rows on its way to a sink. */
final class Shipment {
    final int query;
    final RowBuffer rows;
    final int rowCount;
    final Completion delivered = new Completion();
    volatile SinkWriter.@Nullable Parcel parcel;

    Shipment(int query, RowBuffer rows, int rowCount) {
        this.query = query;
        this.rows = rows;
        this.rowCount = rowCount;
    }
}
