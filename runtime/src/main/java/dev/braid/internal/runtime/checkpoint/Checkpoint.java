package dev.braid.internal.runtime.checkpoint;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * All that a checkpoint says of a job, but for what its steps hold, which is too large to keep in memory.
 *
 * @param epoch its number, from 1
 * @param replays whether what came after it can be read again
 * @param holdsRecords whether a step holds what a drain would close or forget. A table that can be read again does not count
 * @param tags see {@link dev.braid.internal.operators.api.CustomCode.Tags}
 */
public record Checkpoint(
        long epoch,
        Instant takenAt,
        Occasion occasion,
        boolean replays,
        boolean holdsRecords,
        List<SavedStep> steps,
        List<String> tags,
        List<String> warnings,
        List<String> notices) {
    /** Why it was taken. The names are saved. */
    public enum Occasion {
        RUNNING,
        /** The job had been told to drain, and goes on with that. */
        DRAINING,
        /** The job stopped, and closed nothing. */
        STOPPED,
        /** Every source had ended or been drained. */
        ENDED;

        /** A run whose last checkpoint is of another kind has crashed or failed. */
        public boolean endsARun() {
            return this == STOPPED || this == ENDED;
        }
    }

    public Checkpoint {
        steps = List.copyOf(steps);
        tags = List.copyOf(tags);
        warnings = List.copyOf(warnings);
        notices = List.copyOf(notices);
    }

    Checkpoint withSteps(List<SavedStep> others) {
        return new Checkpoint(epoch, takenAt, occasion, replays, holdsRecords, others, tags, warnings, notices);
    }

    void save(StateWriter out) {
        out.writeLong(epoch);
        out.writeLong(takenAt.toEpochMilli());
        out.writeText(occasion.name());
        out.writeBoolean(replays);
        out.writeBoolean(holdsRecords);
        out.writeLong(steps.size());
        steps.forEach(step -> step.save(out));
        out.writeTexts(tags);
        out.writeTexts(warnings);
        out.writeTexts(notices);
    }

    static Checkpoint restore(StateReader in) {
        long epoch = in.readLong();
        Instant takenAt = Instant.ofEpochMilli(in.readLong());
        Occasion occasion = in.readName(Occasion.class);
        boolean replays = in.readBoolean();
        boolean holdsRecords = in.readBoolean();
        List<SavedStep> steps = new ArrayList<>();
        for (int left = in.readCount(); left > 0; left--) {
            steps.add(SavedStep.restore(in));
        }
        return new Checkpoint(
                epoch, takenAt, occasion, replays, holdsRecords, steps, in.readTexts(), in.readTexts(), in.readTexts());
    }
}
