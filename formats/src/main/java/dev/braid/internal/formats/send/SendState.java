package dev.braid.internal.formats.send;

import dev.braid.connector.Layout;
import dev.braid.connector.Recovery;
import dev.braid.internal.core.saved.Leftovers;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a sink of messages keeps from {@link Sink#recover} for its {@link MessageWriter}. Until then it has nothing. */
public final class SendState {
    private static final int FORMAT = 1;
    private static final String KIND = "messages";

    private @Nullable Recovery forTransport;
    private Unsent unsent = Unsent.NONE;

    /** Changes nothing outside. Returns what {@link Transport#recover} will be given, for the sink to check beforehand. */
    public Recovery recover(Recovery recovery) {
        Optional<byte[]> own = Optional.empty();
        if (recovery.saved().isPresent()) {
            StateReader in = new StateReader(recovery.saved().get());
            in.requireFormat(FORMAT, "What a sink had yet to send");
            in.requireText(KIND);
            own = Optional.of(in.readBytes()).filter(bytes -> bytes.length > 0);
            unsent = Unsent.restore(in);
        }
        Recovery lent = new Part(recovery, own);
        forTransport = lent;
        return lent;
    }

    /** Whether a sink of messages saved rows that have reached nobody. Any other sink's bytes have none. */
    public static boolean hasUnsentRows(Recovery recovery) {
        if (recovery.saved()
                .filter(bytes -> StateReader.startsAs(bytes, FORMAT, KIND))
                .isEmpty()) {
            return false;
        }
        SendState state = new SendState();
        Recovery unused = state.recover(recovery);
        return !state.unsent.groups().isEmpty();
    }

    static byte[] save(byte[] ofTransport, Unsent unsent) {
        if (ofTransport.length == 0 && unsent.groups().isEmpty()) {
            return ofTransport;
        }
        return StateWriter.bytesOf(out -> {
            out.writeLong(FORMAT);
            out.writeText(KIND);
            out.writeBytes(ofTransport);
            unsent.save(out);
        });
    }

    /** Null in a job that keeps no state. */
    @Nullable
    Recovery forTransport() {
        return forTransport;
    }

    Unsent takeUnsent() {
        Unsent taken = unsent;
        unsent = Unsent.NONE;
        return taken;
    }

    /** The rows that a checkpoint holds because they were unanswered, or waited for their batch. */
    public static final class Waiting implements Leftovers {
        @Override
        public boolean areIn(Recovery saved, String type) {
            return hasUnsentRows(saved);
        }
    }

    private record Part(Recovery whole, Optional<byte[]> saved) implements Recovery {
        @Override
        public String jobId() {
            return whole.jobId();
        }

        @Override
        public long epoch() {
            return whole.epoch();
        }

        @Override
        public Path folder() {
            return whole.folder();
        }

        @Override
        public boolean wantsJournal() {
            return whole.wantsJournal();
        }

        @Override
        public boolean replays() {
            return whole.replays();
        }

        @Override
        public List<Layout> layouts() {
            return whole.layouts();
        }

        @Override
        public boolean wasInterrupted() {
            return whole.wasInterrupted();
        }

        @Override
        public void requestCheckpoint() {
            whole.requestCheckpoint();
        }

        @Override
        public void requireFirstCheckpoint() {
            whole.requireFirstCheckpoint();
        }

        @Override
        public boolean isStopping() {
            return whole.isStopping();
        }
    }
}
