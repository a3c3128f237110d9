package dev.braid.internal.runtime.source;

import dev.braid.internal.core.time.Times;
import java.util.ArrayList;
import java.util.List;

/**
 * A first pass over a file that has no {@code WATERMARK}, reading only times. The least time in the chunks that are
 * still unread is an exact watermark: nothing is late, and a file that is nearly in order still needs little state.
 */
final class TimeSurvey {
    private final long[] leastFrom;

    TimeSurvey(ReadAhead timesOnly) {
        List<Long> leastInChunk = new ArrayList<>();
        for (Batch batch = timesOnly.next(); batch != null; batch = timesOnly.next()) {
            leastInChunk.add(batch.leastTime());
        }
        leastFrom = new long[leastInChunk.size()];
        // Only the real end of the input may announce the end of time.
        long least = Times.LATEST;
        for (int chunk = leastFrom.length - 1; chunk >= 0; chunk--) {
            least = Math.min(least, leastInChunk.get(chunk));
            leastFrom[chunk] = least;
        }
    }

    /** The least time in this chunk and all later ones. */
    long leastFrom(int chunk) {
        return chunk < leastFrom.length ? leastFrom[chunk] : Times.LATEST;
    }
}
