package dev.braid.internal.formats.outbox;

import dev.braid.connector.Recovery;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.core.saved.Leftovers;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** What the checkpoint that a job goes on from holds for one sink, found to agree with the sink's target. */
public final class SavedOutbox {
    /** The sink's property with which a user does without transactions. */
    public static final String GUARANTEE = "GUARANTEE";

    private static final int FORMAT = 1;
    private static final String KIND = "outbox";

    final String sinkName;
    final Recovery recovery;
    final OutboxFolder folder;
    final List<Batch> batches = new ArrayList<>();

    /** Whether new rows wait for their checkpoint. */
    final boolean holdsBack;

    /**
     * Changes nothing.
     *
     * @param mark asks the target for the last epoch that is marked there, if any is
     */
    public SavedOutbox(String sinkName, Recovery recovery, boolean wantsExactlyOnce, Supplier<OptionalLong> mark) {
        this.sinkName = sinkName;
        this.recovery = recovery;
        this.folder = new OutboxFolder(recovery.folder());
        this.holdsBack = wantsExactlyOnce && recovery.replays();
        recovery.saved().filter(bytes -> bytes.length > 0).ifPresent(bytes -> batches.addAll(batchesIn(bytes, folder)));
        requireNotAhead(folder.lastWritten());
        long marked = 0;
        if (usesMarks() && recovery.epoch() > 0) {
            marked = mark.get().orElseGet(this::withoutMark);
            requireNotAhead(marked);
        }
        for (Batch batch : batches) {
            if (!batch.isMarked || (batch.epoch > marked && !folder.isKnownWritten(batch.epoch))) {
                batch.verify();
            }
        }
    }

    public static boolean wantsExactlyOnce(EndpointSettings settings) {
        return settings.choice(GUARANTEE, "exactly_once", "at_least_once").equals("exactly_once");
    }

    public String jobId() {
        return recovery.jobId();
    }

    static void writeHead(StateWriter out, int batches) {
        out.writeLong(FORMAT);
        out.writeText(KIND);
        out.writeLong(batches);
    }

    /** Rows that an earlier run held back are written exactly once even if new ones are not. */
    boolean usesMarks() {
        return holdsBack || batches.stream().anyMatch(batch -> batch.isMarked);
    }

    void requireNotAhead(long writtenEpoch) {
        if (writtenEpoch > recovery.epoch()) {
            throw new BraidException(
                    ErrorCode.STATE_MISMATCH,
                    "'" + sinkName + "' has already been given the rows of checkpoint " + writtenEpoch
                            + ", so going on from checkpoint " + recovery.epoch() + " would write some twice.",
                    "Put back the newest copy of the state folder, if you have one.");
        }
    }

    /** A mark was in place before each attempt, so one that is gone may have been that attempt's. */
    private long withoutMark() {
        long attempted = folder.lastAttempted();
        if (Files.exists(folder.attempt(attempted))) {
            throw new BraidException(
                    ErrorCode.STATE_MISMATCH,
                    "The job ended while '" + sinkName + "' was committing the rows of checkpoint " + attempted
                            + ", and the mark that would tell whether it did has expired or been removed.",
                    "Remove " + folder.attempt(attempted) + " to write those rows, perhaps for a second time.");
        }
        return 0;
    }

    private static List<Batch> batchesIn(byte[] bytes, OutboxFolder folder) {
        StateReader in = new StateReader(bytes);
        in.requireFormat(FORMAT, "What a sink had yet to write");
        in.requireText(KIND);
        List<Batch> batches = new ArrayList<>();
        for (int left = in.readCount(); left > 0; left--) {
            batches.add(Batch.restore(in, folder));
        }
        return batches;
    }

    /** A checkpoint's rows that are not known to have reached their target. */
    public static final class Unwritten implements Leftovers {
        @Override
        public boolean areIn(Recovery saved, String type) {
            OutboxFolder folder = new OutboxFolder(saved.folder());
            return saved.saved().filter(bytes -> StateReader.startsAs(bytes, FORMAT, KIND)).stream()
                    .flatMap(bytes -> batchesIn(bytes, folder).stream())
                    .anyMatch(batch -> !batch.isWritten() && !(batch.isMarked && folder.isKnownWritten(batch.epoch)));
        }
    }
}
