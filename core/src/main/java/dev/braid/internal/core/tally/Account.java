package dev.braid.internal.core.tally;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The counts for one input of one step, kept by the thread that runs the step. */
@SuppressWarnings("EnumOrdinal") // An array, because this is counted for every record at every step.
public final class Account {
    /** The first record that was set aside for some reason. */
    public record Example(String position, String detail) {}

    private final long[] counts = new long[Outcome.values().length];
    private final Map<Outcome, Example> examples = new EnumMap<>(Outcome.class);
    private long in;

    public void countIn() {
        in++;
    }

    public void count(Outcome outcome) {
        counts[outcome.ordinal()]++;
    }

    public void count(Outcome outcome, long records) {
        counts[outcome.ordinal()] += records;
    }

    /** A copy, in which the records that have no outcome yet are pending. */
    public Account snapshot() {
        Account copy = new Account();
        long settled = 0;
        for (Outcome outcome : Outcome.values()) {
            copy.count(outcome, of(outcome));
            settled += copy.of(outcome);
            Example example = example(outcome);
            if (example != null) {
                copy.setExample(outcome, example);
            }
        }
        copy.in = Math.max(in, settled);
        copy.count(Outcome.PENDING, copy.in - settled);
        return copy;
    }

    public long in() {
        return in;
    }

    public long of(Outcome outcome) {
        return counts[outcome.ordinal()];
    }

    /** Whether every record that came in has exactly one outcome. */
    public boolean balances() {
        long total = 0;
        for (long count : counts) {
            total += count;
        }
        return total == in;
    }

    public @Nullable Example example(Outcome outcome) {
        return examples.get(outcome);
    }

    public void setExample(Outcome outcome, Example example) {
        examples.put(outcome, example);
    }
}
