package dev.braid.internal.cli.progress;

import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.text.Counts;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.runtime.Headway;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;

/** Words a job's headway, each time that it is looked at. */
final class ProgressText {
    private static final int BAR_CELLS = 24;
    private static final int SECONDS_PER_MINUTE = 60;

    /** A feed's rate is that of the last few seconds. */
    private static final long RATE_NANOS = 3 * Times.NANOS_PER_SECOND;

    private record Look(long nanos, long records) {}

    private final Deque<Look> recent = new ArrayDeque<>(List.of(new Look(0, 0)));

    /** The time is since the job began. */
    String of(Headway headway, long nanos) {
        long records = headway.tally().sources().values().stream()
                .mapToLong(Account::in)
                .sum();
        return headway.bytesToRead() > 0 ? bar(headway, records, nanos) : counts(headway.tally(), records, nanos);
    }

    private static String bar(Headway headway, long records, long nanos) {
        double share = Math.min(1, (double) headway.bytesRead() / headway.bytesToRead());
        double seconds = (double) nanos / Times.NANOS_PER_SECOND;
        int filled = (int) (share * BAR_CELLS);
        StringJoiner line = new StringJoiner("  ")
                .add("█".repeat(filled) + "░".repeat(BAR_CELLS - filled))
                .add((int) (share * 100) + "%");
        if (share == 1) {
            long written = headway.tally().sinks().values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            return line.add("finishing").add(Counts.of(written) + " written").toString();
        }
        if (records > 0) {
            line.add(Counts.of(records, "record"));
        }
        line.add(Math.round(headway.bytesRead() / seconds / 1e5) / 10.0 + " MB/s");
        if (share > 0) {
            long left = (long) Math.ceil(seconds * (1 - share) / share);
            long rounded = left < 10 * SECONDS_PER_MINUTE ? left : left - left % SECONDS_PER_MINUTE;
            line.add(Durations.format(Times.NANOS_PER_SECOND * Math.min(rounded, Integer.MAX_VALUE)) + " left");
        }
        return line.toString();
    }

    private String counts(Tally tally, long records, long nanos) {
        while (recent.size() > 1 && nanos - recent.element().nanos() > RATE_NANOS) {
            recent.remove();
        }
        Look earlier = recent.element();
        recent.add(new Look(nanos, records));
        long rate = Math.round((records - earlier.records()) * 1e9 / (nanos - earlier.nanos()));
        StringJoiner line = new StringJoiner(", ").add(Counts.of(records) + " read (" + Counts.of(rate) + "/s)");
        line.add(Counts.of(tally.sinks().values().stream()
                        .mapToLong(Long::longValue)
                        .sum()) + " written");
        List<Account> accounts = new ArrayList<>(tally.sources().values());
        tally.steps().forEach(step -> accounts.addAll(step.inputs().values()));
        for (Outcome outcome : Outcome.values()) {
            long count =
                    accounts.stream().mapToLong(account -> account.of(outcome)).sum();
            if (count > 0 && outcome != Outcome.PASSED) {
                line.add(Counts.of(count) + " " + outcome.label());
            }
        }
        return line.toString();
    }
}
