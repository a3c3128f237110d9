package dev.braid.internal.flink.tally;

import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.runtime.source.LateSummary;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What some tasks have counted of one step. */
public final class StepReport {
    public final List<Account> inputs = new ArrayList<>();
    public final Map<String, Long> statuses = new LinkedHashMap<>();

    /** For a source, the late records of each lane since the job first started. */
    public final Map<Integer, LateSummary> lateness = new TreeMap<>();

    public long rowsOut;

    /** The one warning that a step may give. */
    public @Nullable String warning;

    /** For a source that has had a record, the fields that some record has had. */
    public @Nullable Set<String> seenFields;

    public void noteSeen(Collection<String> fields) {
        if (seenFields == null) {
            seenFields = new TreeSet<>();
        }
        seenFields.addAll(fields);
    }

    /** An empty account if nothing has been reported of that input. */
    public Account input(int index) {
        return index < inputs.size() ? inputs.get(index) : new Account();
    }

    /** Counts all that a later report has. */
    void add(StepReport later) {
        rowsOut += later.rowsOut;
        for (int index = 0; index < later.inputs.size(); index++) {
            Account sum = later.inputs.get(index).copy();
            sum.add(input(index));
            if (index < inputs.size()) {
                inputs.set(index, sum);
            } else {
                inputs.add(sum);
            }
        }
        later.statuses.forEach((status, rows) -> statuses.merge(status, rows, Long::sum));
        lateness.putAll(later.lateness);
        warning = warning != null ? warning : later.warning;
        if (later.seenFields != null) {
            noteSeen(later.seenFields);
        }
    }

    void save(StateWriter out) {
        out.writeLong(rowsOut);
        out.writeLong(inputs.size());
        inputs.forEach(account -> account.save(out));
        out.writeLong(statuses.size());
        statuses.forEach((status, rows) -> {
            out.writeText(status);
            out.writeLong(rows);
        });
        out.writeLong(lateness.size());
        lateness.forEach((lane, late) -> {
            out.writeLong(lane);
            late.save(out);
        });
        out.writeText(requireNonNullElse(warning, ""));
        out.writeBoolean(seenFields != null);
        if (seenFields != null) {
            out.writeTexts(seenFields);
        }
    }

    static StepReport restore(StateReader in) {
        StepReport report = new StepReport();
        report.rowsOut = in.readLong();
        for (int left = in.readCount(); left > 0; left--) {
            report.inputs.add(Account.restore(in));
        }
        for (int left = in.readCount(); left > 0; left--) {
            report.statuses.put(in.readText(), in.readLong());
        }
        for (int left = in.readCount(); left > 0; left--) {
            report.lateness.put(in.readInt(), LateSummary.restore(in));
        }
        String warning = in.readText();
        report.warning = warning.isEmpty() ? null : warning;
        if (in.readBoolean()) {
            report.noteSeen(in.readTexts());
        }
        return report;
    }
}
