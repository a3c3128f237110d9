package dev.braid.internal.flink.tally;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All that one task has counted since it started, or the sum of such reports. A task sends one ahead of each checkpoint's
 * barrier, so the {@link TallyOperator}'s sum is exact in every checkpoint, and no other task has counts to save or rescale.
 */
public final class Report {
    private static final int FORMAT = 1;

    /** A job may run for years, and warn in new words at each start. */
    private static final int MOST_REMARKS = 200;

    private final String reporter;
    private final Map<String, StepReport> steps = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> notices = new LinkedHashSet<>();

    /** A report replaces the earlier ones of the same reporter. */
    public Report(String reporter) {
        this.reporter = reporter;
    }

    /** The part for the step with this id, which is added if there is none. */
    public StepReport of(String id) {
        return steps.computeIfAbsent(id, unused -> new StepReport());
    }

    public void addRemarks(Collection<String> moreWarnings, Collection<String> moreNotices) {
        addLatest(moreWarnings, warnings);
        addLatest(moreNotices, notices);
    }

    public void add(Report later) {
        later.steps.forEach((id, step) -> of(id).add(step));
        addRemarks(later.warnings, later.notices);
    }

    public byte[] toBytes() {
        return StateWriter.bytesOf(out -> {
            out.writeLong(FORMAT);
            out.writeText(reporter);
            out.writeTexts(warnings);
            out.writeTexts(notices);
            out.writeLong(steps.size());
            steps.forEach((id, step) -> {
                out.writeText(id);
                step.save(out);
            });
        });
    }

    public static Report read(byte[] bytes) {
        StateReader in = new StateReader(bytes);
        in.requireFormat(FORMAT, "The tally");
        Report report = new Report(in.readText());
        report.addRemarks(in.readTexts(), in.readTexts());
        for (int left = in.readCount(); left > 0; left--) {
            report.steps.put(in.readText(), StepReport.restore(in));
        }
        return report;
    }

    public boolean isEmpty() {
        return steps.isEmpty();
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    public List<String> notices() {
        return List.copyOf(notices);
    }

    String reporter() {
        return reporter;
    }

    /** As {@link #of}, but it changes nothing, so that other threads may ask. */
    StepReport find(String id) {
        return steps.getOrDefault(id, new StepReport());
    }

    private static void addLatest(Collection<String> more, Set<String> kept) {
        kept.addAll(more);
        while (kept.size() > MOST_REMARKS) {
            kept.remove(kept.iterator().next());
        }
    }
}
