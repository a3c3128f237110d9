package dev.braid.internal.flink.source;

import dev.braid.internal.core.time.Times;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** The last news of each task that reads for a job. */
final class TimeBoard {
    /** By run. The dealers of a job's sources are all in its JobManager, and Flink gives them no other way to meet. */
    private static final Map<String, TimeBoard> BOARDS = new HashMap<>();

    private record Reader(int step, int task) {}

    private final String runId;
    private final Map<Reader, Long> busyTimes = new HashMap<>();
    private long furthest = Times.START;
    private int dealers;

    private TimeBoard(String runId) {
        this.runId = runId;
    }

    static TimeBoard join(String runId) {
        synchronized (BOARDS) {
            TimeBoard board = BOARDS.computeIfAbsent(runId, TimeBoard::new);
            board.dealers++;
            return board;
        }
    }

    /** Gives the news of the whole job. */
    synchronized TimeNews post(int step, int task, TimeNews news) {
        furthest = Math.max(furthest, news.furthest());
        busyTimes.put(new Reader(step, task), news.slowestBusy());
        return new TimeNews(furthest, Collections.min(busyTimes.values()), false);
    }

    /** A dealer leaves when its job ends or starts again, perhaps with fewer tasks, so its tasks' times hold nobody up. */
    void leave(int step) {
        synchronized (this) {
            busyTimes.keySet().removeIf(reader -> reader.step() == step);
        }
        synchronized (BOARDS) {
            if (--dealers == 0) {
                BOARDS.remove(runId);
            }
        }
    }
}
