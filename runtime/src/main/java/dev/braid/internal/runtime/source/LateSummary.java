package dev.braid.internal.runtime.source;

import dev.braid.connector.Source;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.core.value.Durations;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How late some of a source's records were. Those of lanes that are read apart can be added up.
 *
 * @param countByPart by the parts' names, in their order
 * @param mostBehind in nanoseconds
 * @param leader the place and time of a record that made many others late; empty if there is none
 * @param behindLeader how many it made late
 */
public record LateSummary(Map<String, Long> countByPart, long mostBehind, String leader, long behindLeader) {
    public LateSummary plus(LateSummary other) {
        Map<String, Long> counts = new LinkedHashMap<>(countByPart);
        other.countByPart.forEach((part, count) -> counts.merge(part, count, Long::sum));
        LateSummary worse = other.behindLeader > behindLeader ? other : this;
        return new LateSummary(counts, Math.max(mostBehind, other.mostBehind), worse.leader, worse.behindLeader);
    }

    /** The warning, which says what would have kept them. */
    public String describe(String name, Source source) {
        long count = countByPart.values().stream().mapToLong(Long::longValue).sum();
        StringBuilder text = new StringBuilder(name + ": " + count + (count == 1 ? " record was" : " records were"));
        String wait = Durations.format(mostBehind);
        text.append(" late, by up to ").append(wait).append(" behind an earlier record");
        if (countByPart.size() > 1 || source.hasLanes()) {
            text.append(", most of them in ")
                    .append(Collections.max(countByPart.entrySet(), Map.Entry.comparingByValue())
                            .getKey());
        }
        text.append(". WATERMARK=\"").append(wait).append("\" would have kept them");
        text.append(source.isLive() ? "." : ", and so would leaving WATERMARK out.");
        if (!leader.isEmpty()) {
            text.append(" The record at ").append(leader).append(" made ");
            text.append(behindLeader).append(" of them late: check its time.");
        }
        return text.toString();
    }

    public void save(StateWriter out) {
        out.writeLong(countByPart.size());
        countByPart.forEach((part, count) -> {
            out.writeText(part);
            out.writeLong(count);
        });
        out.writeLong(mostBehind);
        out.writeText(leader);
        out.writeLong(behindLeader);
    }

    public static LateSummary restore(StateReader in) {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (int left = in.readCount(); left > 0; left--) {
            counts.put(in.readText(), in.readLong());
        }
        return new LateSummary(counts, in.readLong(), in.readText(), in.readLong());
    }
}
