package dev.braid.internal.runtime.source;

import dev.braid.internal.core.time.Times;

/** The furthest event time that any of a job's lanes has come to, for an idle lane that has none of its own to follow. */
public final class Frontier {
    private long time = Times.START;

    /** A finite source reaches {@code Times.END}, since all of its times will come. */
    public void reach(long reached) {
        time = Math.max(time, reached);
    }

    public long time() {
        return time;
    }
}
