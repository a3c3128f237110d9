package dev.braid.internal.flink.source;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import org.apache.flink.api.connector.source.SourceSplit;

/**
 * One lane of a source, or all of a source that is read by one task, and how far it has been read.
 *
 * @param readerId the same for as long as the job's state lasts
 * @param isNew whether the lane has appeared since the job first started
 * @param saved what {@link LaneRun#save} gave; empty if it has not been started
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record LaneSplit(int lane, String readerId, boolean isNew, byte[] saved) implements SourceSplit {
    /** The lane of a source that is not divided. */
    public static final int WHOLE = -1;

    @Override
    public String splitId() {
        return lane == WHOLE ? "all" : "lane " + lane;
    }

    void write(StateWriter out) {
        out.writeLong(lane);
        out.writeText(readerId);
        out.writeBoolean(isNew);
        out.writeBytes(saved);
    }

    static LaneSplit read(StateReader in) {
        return new LaneSplit(in.readInt(), in.readText(), in.readBoolean(), in.readBytes());
    }
}
