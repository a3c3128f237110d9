package dev.braid.internal.flink.source;

import dev.braid.internal.core.time.Times;
import dev.braid.internal.flink.task.Stage;
import dev.braid.internal.runtime.source.SourceNode;

/**
 * A lane's claim to be read next.
 *
 * @param isLoading whether it is on a table's first load
 * @param isBusy whether it has records that wait to be read, which lose nothing by waiting
 */
record Standing(long time, boolean isLoading, boolean isBusy) {
    static Standing of(SourceNode lane, boolean feedsTable) {
        return new Standing(
                lane.time(),
                feedsTable && lane.isOnFirstReading(),
                lane.time() != Times.END && (!lane.isEndless() || lane.hasBacklog()));
    }

    /** Its time, but a table's first load is behind every stream, whose rows would only wait for it. */
    long rank() {
        return isLoading ? Times.START : Math.max(time, Stage.LOADED);
    }

    /**
     * It goes by rank, as the {@link Pace} does, or a task could choose a lane that must wait for another of its own. A busy
     * lane that is behind must not keep the rest waiting for ever, so one with no backlog keeps its turn.
     */
    boolean givesWayTo(Standing other) {
        return isBusy && (other.rank() != rank() ? other.rank() < rank() : other.time < time);
    }
}
