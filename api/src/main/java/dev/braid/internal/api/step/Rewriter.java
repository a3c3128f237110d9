package dev.braid.internal.api.step;

import dev.braid.internal.api.record.Carrier;
import dev.braid.internal.api.record.Carriers;
import dev.braid.internal.api.record.Cells;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import org.jspecify.annotations.Nullable;

/** Builds one step's rows: its input's, with a new key, a new value or both. Each is lent until the next is built. */
public final class Rewriter {
    private final Carrier keys;
    private final Carrier values;
    private final RowBuilder out = new RowBuilder();

    public Rewriter(Carriers carriers) {
        this.keys = carriers.holder();
        this.values = carriers.holder();
    }

    public Row withKey(Row row, @Nullable Object key) {
        out.restartFrom(row, Cells.WIDTH);
        keys.add(key, out);
        Cells.copy(row, Cells.VALUE, out);
        return Cells.finish(row, 0, out);
    }

    /** The key and headers are those of the record whose cells start at {@code start}. */
    public Row withValue(Row row, int start, @Nullable Object value) {
        out.restartFrom(row, Cells.WIDTH);
        Cells.copy(row, start + Cells.KEY, out);
        values.add(value, out);
        return Cells.finish(row, start, out);
    }

    /**
     * Changes the row, which must be the caller's own and have a value, rather than copy it. The old value's bytes and any
     * further cells stay in it, so only a {@link SinkEncoder} may be given it.
     */
    public Row forSinksWithValue(Row row, Object value) {
        values.replace(row, Cells.VALUE, value);
        return row;
    }

    public Row withBoth(Row row, @Nullable Object key, @Nullable Object value) {
        out.restartFrom(row, Cells.WIDTH);
        keys.add(key, out);
        values.add(value, out);
        return Cells.finish(row, 0, out);
    }

    /** Takes only the time and stamp of a row, whose cells may be any. */
    public Row afresh(Row row, @Nullable Object key, @Nullable Object value) {
        out.restartFrom(row, Cells.WIDTH);
        keys.add(key, out);
        values.add(value, out);
        out.addMissing(2);
        return out.finish();
    }
}
