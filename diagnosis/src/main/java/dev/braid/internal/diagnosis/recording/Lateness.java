package dev.braid.internal.diagnosis.recording;

import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.flow.Witness;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import java.util.HashMap;
import java.util.Map;

/** Watches a source, to learn the {@code WATERMARK} that would have kept each of its late records. */
public final class Lateness implements Witness {
    private final String source;
    private final long waitNanos;
    private final boolean hasLanes;
    private final Map<Integer, long[]> greatestByLane = new HashMap<>();
    private final Map<Stamps.Origin, Long> waitsNeeded = new HashMap<>();

    public Lateness(String source, long waitNanos, boolean hasLanes) {
        this.source = source;
        this.waitNanos = waitNanos;
        this.hasLanes = hasLanes;
    }

    public String source() {
        return source;
    }

    /** {@code Times.END} if no wait would have kept it, as when it was {@code IDLE} that moved time on. */
    public long waitNeeded(Stamps.Origin record) {
        return waitsNeeded.getOrDefault(record, Times.END);
    }

    @Override
    public void arrived(Row row) {
        long[] greatest =
                greatestByLane.computeIfAbsent(hasLanes ? Stamps.firstPart(row) : 0, lane -> new long[] {Times.START});
        long behind = Times.minus(greatest[0], row.time());
        if (!row.isLate()) {
            greatest[0] = Math.max(greatest[0], row.time());
        } else if (behind > waitNanos) {
            waitsNeeded.put(Stamps.origins(row).get(0), behind);
        }
    }

    @Override
    public void ended(Row row, Outcome outcome) {
        if (outcome == Outcome.LATE) {
            arrived(row);
        }
    }
}
