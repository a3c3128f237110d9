package dev.braid.internal.core.tally;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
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

    /** A copy of the counts as they stand. */
    public Account copy() {
        Account copy = new Account();
        copy.add(this);
        return copy;
    }

    /** Counts all that another account has, whose examples came first. */
    public void add(Account earlier) {
        in += earlier.in;
        Arrays.setAll(counts, outcome -> counts[outcome] + earlier.counts[outcome]);
        examples.putAll(earlier.examples);
    }

    /** A number that grows with each record that comes, gets an outcome, or has its {@code PASSED} taken back. */
    public long fingerprint() {
        return in + 2 * Arrays.stream(counts).sum() - of(Outcome.PASSED);
    }

    public void save(StateWriter out) {
        out.writeLong(in);
        List<Outcome> seen = Arrays.stream(Outcome.values())
                .filter(outcome -> of(outcome) != 0)
                .toList();
        out.writeLong(seen.size());
        for (Outcome outcome : seen) {
            Example example = examples.get(outcome);
            out.writeText(outcome.name());
            out.writeLong(of(outcome));
            out.writeBoolean(example != null);
            if (example != null) {
                out.writeText(example.position());
                out.writeText(example.detail());
            }
        }
    }

    public static Account restore(StateReader saved) {
        Account account = new Account();
        account.in = saved.readLong();
        for (int left = saved.readCount(); left > 0; left--) {
            Outcome outcome = saved.readName(Outcome.class);
            account.count(outcome, saved.readLong());
            if (saved.readBoolean()) {
                account.setExample(outcome, new Example(saved.readText(), saved.readText()));
            }
        }
        return account;
    }
}
