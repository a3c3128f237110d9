package dev.braid.internal.runtime.source;

import dev.braid.connector.Source;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.runtime.flow.Positions;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the warning about one source's late records will need. */
final class LateRecords {
    /** A record that makes more than this many others late is probably the one that is wrong. */
    private static final int SUSPICIOUS_COUNT = 100;

    private final Map<Integer, Long> countByPart = new TreeMap<>();
    private long count;
    private long mostBehind;
    private long mostBehindOneLeader = SUSPICIOUS_COUNT;
    private @Nullable Row worstLeader;

    void add(Row row, long nanosBehind) {
        count++;
        mostBehind = Math.max(mostBehind, nanosBehind);
        countByPart.merge(Stamps.firstPart(row), 1L, Long::sum);
    }

    boolean isMostBehindOneLeader(long lateCount) {
        return lateCount > mostBehindOneLeader;
    }

    void blame(Row leader, long lateCount) {
        worstLeader = leader;
        mostBehindOneLeader = lateCount;
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** How late they were, and what would have kept them. */
    String describe(String name, Source source, Positions positions) {
        StringBuilder text = new StringBuilder(name + ": " + count + (count == 1 ? " record was" : " records were"));
        String wait = Durations.format(mostBehind);
        text.append(" late, by up to ").append(wait).append(" behind an earlier record");
        if (countByPart.size() > 1 || source.hasLanes()) {
            int part = Collections.max(countByPart.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            text.append(", most of them in ").append(source.partName(part));
        }
        text.append(". WATERMARK=\"").append(wait).append("\" would have kept them");
        text.append(source.isLive() ? "." : ", and so would leaving WATERMARK out.");
        if (worstLeader != null) {
            text.append(" The record at ").append(positions.of(worstLeader));
            text.append(" (").append(Times.instant(worstLeader.time())).append(") made ");
            text.append(mostBehindOneLeader).append(" of them late: check its time.");
        }
        return text.toString();
    }

    void save(StateWriter out) {
        out.writeLong(count);
        out.writeLong(mostBehind);
        out.writeLong(mostBehindOneLeader);
        out.writeLong(countByPart.size());
        countByPart.forEach((part, ofPart) -> {
            out.writeLong(part);
            out.writeLong(ofPart);
        });
        out.writeBoolean(worstLeader != null);
        if (worstLeader != null) {
            out.writeRow(worstLeader);
        }
    }

    void restore(StateReader in, int step) {
        count = in.readLong();
        mostBehind = in.readLong();
        mostBehindOneLeader = in.readLong();
        for (int left = in.readCount(); left > 0; left--) {
            countByPart.put(in.readInt(), in.readLong());
        }
        worstLeader = in.readBoolean() ? readOwnRow(in, step) : null;
    }

    /** A row of the source, whose step may have had another index. */
    static Row readOwnRow(StateReader in, int step) {
        Row row = in.readRow();
        Stamps.renumberSources(row, earlier -> step);
        return row;
    }
}
