package dev.braid.internal.server.canvas.run;

import dev.braid.error.BraidException;
import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.text.Counts;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.server.running.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A source's connection test. */
public final class SourceTrial {
    private static final int RECORDS_WANTED = 20;
    private static final Duration LOOK_INTERVAL = Duration.ofMillis(100);
    private static final Duration LONGEST = Duration.ofSeconds(6);

    /** A slow feed has shown its fields with its first record. */
    private static final Duration LONGEST_ONCE_HEARD = Duration.ofMillis(1500);

    private SourceTrial() {}

    /** The subject has the one source. */
    public static Map<String, Object> run(CanvasRun.Subject subject, Site site) {
        Draft source = subject.nodes().get(0);
        if (!source.isReady()) {
            return result(false, source.problems.get(0).message(), List.of());
        }
        CanvasRun run;
        try {
            run = CanvasRun.preview(subject, site);
            run.start(() -> {});
        } catch (BraidException e) {
            return result(false, e.advice(), List.of());
        }
        Tap tap = run.taps.of(source, Draft.OUT);
        Duration waited = Duration.ZERO;
        while (waited.compareTo(tap.produced() == 0 ? LONGEST : LONGEST_ONCE_HEARD) < 0
                && tap.produced() < RECORDS_WANTED
                && !run.await(LOOK_INTERVAL)) {
            waited = waited.plus(LOOK_INTERVAL);
        }
        String trouble = run.message();
        run.halt(LONGEST);
        Tap.Contents contents = tap.contents();
        List<String> records = contents.rows().stream()
                .limit(RECORDS_WANTED)
                .map(row -> JsonWriter.toJson(contents.fieldsOf(row)))
                .toList();
        return trouble.isEmpty()
                ? result(true, describe(run, records.size()), records)
                : result(false, trouble, records);
    }

    private static String describe(CanvasRun run, int records) {
        String malformed = run.tally().sources().values().stream()
                .flatMap(account -> Stream.ofNullable(account.example(Outcome.MALFORMED)))
                .map(first -> " One could not be read: " + first.detail() + ".")
                .collect(Collectors.joining());
        String quiet = run.plan.hasLiveSource() ? " in " + LONGEST.toSeconds() + " seconds" : "";
        return (records == 0
                        ? "Connected, but no record came" + quiet + "."
                        : "Connected, and read " + Counts.of(records, "record") + ".")
                + malformed;
    }

    private static Map<String, Object> result(boolean connected, String message, List<String> records) {
        return Map.of("connected", connected, "message", message, "records", records);
    }
}
