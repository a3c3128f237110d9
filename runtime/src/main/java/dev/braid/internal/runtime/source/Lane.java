package dev.braid.internal.runtime.source;

import dev.braid.connector.Source;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.runtime.flow.Positions;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import dev.braid.row.Stamps;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides which of a lane's records are late, from their own order alone, and keeps what the warning will need. */
final class Lane {
    /** A record that makes more than this many others late is probably the one that is wrong. */
    private static final int SUSPICIOUS_COUNT = 100;

    private final long waitNanos;
    private final RowBuilder leader = new RowBuilder();
    private final Map<Integer, Long> lateByPart = new TreeMap<>();
    private long greatest = Times.START;
    private long threshold = Times.START;
    private long ceiling = Times.END;
    private long lateCount;
    private long mostBehind;
    private boolean hasLeader;
    private long lateBehindLeader;
    private long mostBehindOneLeader;
    private @Nullable Row worstLeader;

    Lane(long waitNanos) {
        this.waitNanos = waitNanos;
    }

    /** Keeps the lane's time from passing the wall clock, so that one fast clock cannot make the rest late. */
    void capAt(long wallClock) {
        ceiling = wallClock;
    }

    long greatest() {
        return greatest;
    }

    /** Moves the lane's time on without a record. */
    void moveTo(long time) {
        if (time > greatest) {
            greatest = time;
            threshold = Times.minus(time, waitNanos);
            hasLeader = false;
        }
    }

    /** Records earlier than this are late. */
    long threshold() {
        return threshold;
    }

    /** Takes the next record, and says whether it is late. */
    boolean isLate(Row row) {
        long time = Math.min(row.time(), ceiling);
        if (time > greatest) {
            moveTo(time);
            hasLeader = true;
            lateBehindLeader = 0;
            leader.restartFrom(row, 0);
        } else if (row.time() < threshold) {
            noteLate(row);
            return true;
        }
        return false;
    }

    boolean hasLateRecords() {
        return lateCount > 0;
    }

    /** How late the late records were, and what would have kept them. */
    String describeLateRecords(String name, Source source, Positions positions) {
        StringBuilder text =
                new StringBuilder(name + ": " + lateCount + (lateCount == 1 ? " record was" : " records were"));
        String wait = Durations.format(mostBehind);
        text.append(" late, by up to ").append(wait).append(" behind an earlier record");
        if (lateByPart.size() > 1) {
            int part = Collections.max(lateByPart.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            text.append(", most of them in ").append(source.partName(part));
        }
        text.append(". WATERMARK=\"").append(wait).append("\" would have kept them");
        text.append(source.isLive() ? "." : ", and so would leaving WATERMARK out.");
        if (worstLeader != null && mostBehindOneLeader > SUSPICIOUS_COUNT) {
            text.append(" The record at ").append(positions.of(worstLeader));
            text.append(" (").append(Times.instant(worstLeader.time())).append(") made ");
            text.append(mostBehindOneLeader).append(" of them late: check its time.");
        }
        return text.toString();
    }

    private void noteLate(Row row) {
        lateCount++;
        mostBehind = Math.max(mostBehind, Times.minus(greatest, row.time()));
        lateByPart.merge(Stamps.origins(row).get(0).part(), 1L, Long::sum);
        if (hasLeader && ++lateBehindLeader > mostBehindOneLeader) {
            mostBehindOneLeader = lateBehindLeader;
            worstLeader = leader.finish().copy();
        }
    }
}
