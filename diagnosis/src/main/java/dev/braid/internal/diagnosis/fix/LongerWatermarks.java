package dev.braid.internal.diagnosis.fix;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.core.written.Edit;
import dev.braid.internal.core.written.WrittenPlan;
import dev.braid.internal.diagnosis.recording.KeptRows;
import dev.braid.internal.diagnosis.recording.Lateness;
import dev.braid.internal.diagnosis.recording.Recording;
import dev.braid.internal.diagnosis.result.Change;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Waits longer for the sources whose late records were meant for a step. */
final class LongerWatermarks {
    private final Recording recording;

    LongerWatermarks(Recording recording) {
        this.recording = recording;
    }

    List<Proposal> propose() {
        Map<Integer, Long> waitsByStep = new TreeMap<>();
        Map<String, Long> waitsBySource = new LinkedHashMap<>();
        List<Edit> edits = new ArrayList<>();
        StringJoiner sql = new StringJoiner(", ");
        waitsNeededByStep().forEach((step, needed) -> {
            String source = requireNonNull(recording.lateness().get(step)).source();
            long wait = Reach.rounded(Reach.usual(needed.build().toArray()));
            waitsByStep.put(step, wait);
            waitsBySource.put(source, wait);
            sql.add("WATERMARK=\"" + Durations.format(wait) + "\"");
            WrittenPlan.Watermark written = recording.script().watermarks().get(source);
            if (written != null) {
                edits.add(written.setTo(wait));
            }
        });
        if (waitsByStep.isEmpty()) {
            return List.of();
        }
        Predicate<Row> nowInTime = row -> {
            Stamps.Origin origin = origin(row);
            return origin != null && waitNeeded(origin) <= waitsByStep.getOrDefault(origin.source(), 0L);
        };
        Change change = new Change.LongerWatermark(waitsBySource);
        return List.of(
                new Proposal(change, sql.toString(), edits, recording.step().operation(), nowInTime));
    }

    private Map<Integer, LongStream.Builder> waitsNeededByStep() {
        Map<Integer, LongStream.Builder> needed = new TreeMap<>();
        for (int input = 0; input < recording.journal().inputCount(); input++) {
            KeptRows rows = recording.journal().rows(input);
            for (int number = 0; number < rows.size(); number++) {
                Stamps.Origin origin = rows.endedAs(number, Outcome.LATE) ? origin(rows.row(number)) : null;
                if (origin != null && waitNeeded(origin) != Times.END) {
                    needed.computeIfAbsent(origin.source(), step -> LongStream.builder())
                            .add(waitNeeded(origin));
                }
            }
        }
        return needed;
    }

    private long waitNeeded(Stamps.Origin origin) {
        Lateness lateness = recording.lateness().get(origin.source());
        return lateness == null ? Times.END : lateness.waitNeeded(origin);
    }

    private static Stamps.@Nullable Origin origin(Row row) {
        List<Stamps.Origin> origins = Stamps.origins(row);
        return origins.size() == 1 ? origins.get(0) : null;
    }
}
