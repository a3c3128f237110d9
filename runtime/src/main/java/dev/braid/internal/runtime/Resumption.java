package dev.braid.internal.runtime;

import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.Recovery;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.text.Counts;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.internal.runtime.checkpoint.Checkpoint;
import dev.braid.internal.runtime.checkpoint.CheckpointFile;
import dev.braid.internal.runtime.checkpoint.CheckpointStore;
import dev.braid.internal.runtime.checkpoint.Fit;
import dev.braid.internal.runtime.checkpoint.SavedStep;
import dev.braid.internal.runtime.shape.PlanShape;
import dev.braid.internal.runtime.shape.Readers;
import dev.braid.internal.runtime.sink.SinkNode;
import dev.braid.internal.runtime.source.Pass;
import dev.braid.internal.runtime.source.SourceNode;
import dev.braid.internal.runtime.source.Trail;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Brings a job that has not been opened to where its last checkpoint left it, and changes nothing outside the job. */
final class Resumption {
    private final List<StepParts> steps;
    private final Refills refills;
    private final CheckpointStore store;
    private final boolean wantsJournal;
    private final Runnable requestCheckpoint;
    private final Map<Trail, byte[]> bookmarks = new HashMap<>();
    private final List<String> ownWarnings = new ArrayList<>();
    private @Nullable Checkpoint checkpoint;
    private boolean replays = true;
    private boolean needsFirstCheckpoint;
    private volatile boolean stopping;

    Resumption(
            List<StepParts> steps,
            Refills refills,
            CheckpointStore store,
            boolean wantsJournal,
            Runnable requestCheckpoint) {
        this.steps = steps;
        this.refills = refills;
        this.store = store;
        this.wantsJournal = wantsJournal;
        this.requestCheckpoint = requestCheckpoint;
    }

    void run(Plan plan, PlanShape shapes, Readers readers, CustomCode.Tags tags, Environment environment) {
        CheckpointFile file = store.latest(ownWarnings::add);
        checkpoint = file == null ? null : file.checkpoint();
        Fit fit = file == null ? null : new Fit(plan, shapes, readers, file.checkpoint(), this::isEndless);
        if (file != null) {
            store.backlogs(file.checkpoint()).requireNoneBut(this::isKept);
            tags.adopt(file.checkpoint().tags());
        }
        for (int index = 0; index < steps.size(); index++) {
            StepParts step = steps.get(index);
            SavedStep saved = fit == null ? null : fit.saved(step.shape().kind(), step.name());
            boolean reopened = fit != null && fit.isReopened(index);
            needsFirstCheckpoint |= saved == null || reopened;
            if (file != null && fit != null && saved != null) {
                restore(index, saved, file, fit);
            }
            SourceNode source = step.source();
            if (source != null) {
                boolean startsOver = reopened && saved != null && startsOver(plan, source, saved);
                recover(source.trail(), step, startsOver ? null : saved);
                if (file != null && saved != null) {
                    continuePass(source, saved, file, reopened, startsOver);
                }
            }
        }
        for (StepParts step : steps) {
            SinkNode sink = step.sink();
            if (sink != null) {
                sink.recover(new Loan("sink", step, fit == null ? null : fit.saved("sink", step.name())));
            }
        }
        if (file != null) {
            recall(file.checkpoint(), plan, environment);
            warnOfDroppedSinks(file.checkpoint(), plan);
        }
        ownWarnings.forEach(environment::warn);
    }

    long epoch() {
        return checkpoint == null ? 0 : checkpoint.epoch();
    }

    boolean wasDraining() {
        return checkpoint != null && checkpoint.occasion() == Checkpoint.Occasion.DRAINING;
    }

    /** Whether every source can give its records again. */
    boolean replays() {
        return replays;
    }

    /** Whether some step is not in the last checkpoint as it now is, so that a crash would find nothing to go back to. */
    boolean needsFirstCheckpoint() {
        return needsFirstCheckpoint;
    }

    /** Those in the last checkpoint. */
    Map<Trail, byte[]> bookmarks() {
        return bookmarks;
    }

    /** What it warned of itself, which is of this start alone. */
    List<String> ownWarnings() {
        return ownWarnings;
    }

    /** Any thread may call it. */
    void noteStopping() {
        stopping = true;
    }

    private boolean isEndless(int step) {
        SourceNode source = steps.get(step).source();
        return source != null && source.isEndless();
    }

    /** Whether a source that a drain has ended is read from its start, since the table that it filled is empty. */
    private boolean startsOver(Plan plan, SourceNode source, SavedStep saved) {
        boolean wasReadWhole = !source.isLive() && saved.reading().pass() != Pass.CUT_SHORT;
        if (wasReadWhole || refills.canStartOver(source)) {
            return true;
        }
        if (plan.feedsTable().get(source.step()) && saved.rowsOut() > 0) {
            ownWarnings.add("The table of '" + source.name()
                    + "' starts empty, since the job was drained and its earlier records cannot be read again.");
        }
        return false;
    }

    private void continuePass(
            SourceNode source, SavedStep saved, CheckpointFile file, boolean reopened, boolean startsOver) {
        if (!reopened) {
            source.trail().setPass(saved.reading().pass());
        } else if (source.isEndless() || !isKept(saved)) {
            source.trail().setPass(Pass.FIRST);
        } else if (startsOver) {
            source.trail().setPass(Pass.AGAIN);
        } else {
            file.readState(saved, source::restorePlace);
        }
    }

    /** Whether the job still has this source or sink, and with a connector that can read what it saved. */
    private boolean isKept(SavedStep saved) {
        return steps.stream()
                .anyMatch(step -> step.shape().kind().equals(saved.shape().kind())
                        && step.name().equals(saved.name())
                        && step.type().equals(saved.connector().type()));
    }

    private void restore(int index, SavedStep saved, CheckpointFile file, Fit fit) {
        StepParts step = steps.get(index);
        step.restoreCounts(saved);
        boolean reopened = fit.isReopened(index);
        // A step with no state takes its time from its inputs, which may be others now.
        boolean hasState = step.shape().hasState() && !reopened;
        if (hasState) {
            step.outlet().restoreTime(saved.time());
        }
        if (saved.holdings().length() > 0
                && step.shape().kind().equals(saved.shape().kind())) {
            file.readState(saved, in -> step.restoreState(in, hasState ? fit.relayout(index, saved) : null));
        }
    }

    private void recover(Trail source, StepParts step, @Nullable SavedStep saved) {
        Loan loan = new Loan("source", step, saved);
        source.recover(loan);
        loan.saved().ifPresent(bookmark -> bookmarks.put(source, bookmark));
        replays &= source.canReplay();
    }

    /** A finite job's answer is one whole, which a forgotten or mistyped output would part. */
    private void warnOfDroppedSinks(Checkpoint last, Plan plan) {
        for (SavedStep saved : last.steps()) {
            boolean isDropped = saved.shape().kind().equals("sink")
                    && steps.stream()
                            .noneMatch(
                                    step -> step.sink() != null && step.name().equals(saved.name()));
            long rows = saved.inputs().stream()
                    .mapToLong(input -> input.account().in())
                    .sum();
            if (isDropped && rows > 0 && !plan.hasLiveSource()) {
                ownWarnings.add("'" + saved.name() + "' has the job's first " + Counts.of(rows)
                        + (rows == 1 ? " row" : " rows") + ", and is no longer written. No other output gets those.");
            }
        }
    }

    /** What a finite job said of the part that it has read will not be said again. A live one's news is stale. */
    private static void recall(Checkpoint last, Plan plan, Environment environment) {
        if (!plan.hasLiveSource()) {
            last.warnings().forEach(environment::warn);
            last.notices().forEach(environment::notice);
        }
    }

    private final class Loan implements Recovery {
        private final Path folder;
        private final Optional<byte[]> saved;
        private final List<Layout> layouts;

        Loan(String role, StepParts step, @Nullable SavedStep earlier) {
            SinkNode sink = step.sink();
            this.layouts = sink == null ? List.of() : sink.layouts();
            this.folder = store.connectorFolder(role, step.name());
            this.saved = Optional.ofNullable(earlier)
                    .map(SavedStep::connector)
                    .filter(connector -> connector.type().equals(step.type()) && connector.saved().length > 0)
                    .map(SavedStep.Connector::saved);
        }

        @Override
        public String jobId() {
            return store.jobId();
        }

        @Override
        public long epoch() {
            return Resumption.this.epoch();
        }

        @Override
        public Optional<byte[]> saved() {
            return saved;
        }

        @Override
        public Path folder() {
            return folder;
        }

        @Override
        public boolean wantsJournal() {
            return wantsJournal;
        }

        @Override
        public boolean replays() {
            return replays;
        }

        @Override
        public List<Layout> layouts() {
            return layouts;
        }

        @Override
        public boolean wasInterrupted() {
            return checkpoint != null && !checkpoint.occasion().endsARun();
        }

        @Override
        public boolean isStopping() {
            return stopping;
        }

        @Override
        public void requireFirstCheckpoint() {
            needsFirstCheckpoint = true;
        }

        @Override
        public void requestCheckpoint() {
            requestCheckpoint.run();
        }
    }
}
