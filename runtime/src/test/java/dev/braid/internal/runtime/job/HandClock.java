package dev.braid.internal.runtime.job;

import dev.braid.internal.core.time.Times;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.Semaphore;

/** A wall clock that a test moves. */
public final class HandClock extends Clock {
    /** More than a job reads the clock in one round of letting time pass and showing its rows. */
    private static final int READS_IN_TWO_ROUNDS = 16;

    private final Semaphore reads = new Semaphore(0);
    private volatile long nanos;

    public HandClock(long nanos) {
        this.nanos = nanos;
    }

    public void set(long time) {
        nanos = time;
    }

    /** Returns once a job that holds rows has acted on the present time. */
    void awaitNoticed() throws InterruptedException {
        int unused = reads.drainPermits();
        reads.acquire(READS_IN_TWO_ROUNDS);
    }

    @Override
    public Instant instant() {
        Instant now = Times.instant(nanos);
        reads.release();
        return now;
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException("a job has no use for a clock's zone");
    }
}
