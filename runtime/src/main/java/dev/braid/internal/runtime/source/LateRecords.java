package dev.braid.internal.runtime.source;

import dev.braid.connector.Source;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.flow.Positions;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import java.util.LinkedHashMap;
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

    LateSummary summarize(Source source, Positions positions) {
        Map<String, Long> counts = new LinkedHashMap<>();
        countByPart.forEach((part, ofPart) -> counts.merge(source.partName(part), ofPart, Long::sum));
        String leader =
                worstLeader == null ? "" : positions.of(worstLeader) + " (" + Times.instant(worstLeader.time()) + ")";
        return new LateSummary(counts, mostBehind, leader, mostBehindOneLeader);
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
