package dev.braid.internal.flink.wire;

import dev.braid.internal.core.key.Key;
import dev.braid.row.Row;
import java.util.Arrays;
import org.apache.flink.util.OutputTag;

/**
 * What goes from task to task: a row, or a report of counts. Its bytes are lent, so it must be serialized or copied at once.
 *
 * @param route the number of the {@code Route} that it takes
 * @param retracts whether the row is taken back, and not given
 * @param key what it is partitioned by
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Envelope(int route, boolean retracts, Key key, byte[] bytes, int from, int length) {
    /** The route of reports, which lead to the tally. */
    public static final int REPORTS = -1;

    public static Envelope of(int route, boolean retracts, Key key, Row row) {
        return new Envelope(route, retracts, key, row.bytes(), row.offset(), row.sizeInBytes());
    }

    public static Envelope ofReport(byte[] report) {
        return new Envelope(REPORTS, false, Key.EMPTY, report, 0, report.length);
    }

    /** The side output by which envelopes leave a stage on a route. */
    public static OutputTag<Envelope> exitOf(int route) {
        return new OutputTag<>(route == REPORTS ? "counts" : "route " + route, OwnType.ENVELOPE);
    }

    public Row row() {
        return new Row(bytes, from);
    }

    public byte[] copyOfBytes() {
        return Arrays.copyOfRange(bytes, from, from + length);
    }
}
