package dev.braid.internal.runtime;

import dev.braid.connector.Commons;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.Tally;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** One run of a plan, alone. The thread that calls {@link #run} runs every operator; others decode and encode. */
public final class EmbeddedJob implements AutoCloseable {
    private final Commons commons;
    private final Semaphore wakeUps = new Semaphore(0);
    private final Execution execution;

    public EmbeddedJob(Plan plan, Connectors connectors, JobOptions options) {
        this.commons = connectors.environment().commons();
        this.execution = new Execution(plan, connectors, options, wakeUps::release);
    }

    /** Returns when every source has ended or been drained, and every output is complete. */
    public Tally run() {
        try (execution) {
            execution.open();
            commons.seal();
            while (!execution.isDone()) {
                int unused = wakeUps.drainPermits();
                // A job that is never idle must still come back, or its wake-ups would pile up.
                sleep(execution.work(() -> wakeUps.availablePermits() < Short.MAX_VALUE));
            }
            return execution.finish();
        }
    }

    /**
     * Ends the live sources after what they have already taken in, so that everything that waits is closed and {@link
     * #run} returns. Finite sources are still read to their ends. Any thread may call it.
     */
    public void drain() {
        execution.drain(false);
        wakeUps.release();
    }

    /** As {@link Execution#suspend}, after which {@link #run} returns. */
    public void suspend() {
        execution.suspend();
        wakeUps.release();
    }

    /** Of a job that keeps state: see {@link Execution#standing}. */
    public Standing standing() {
        return execution.standing();
    }

    /** Frees a job that will not be run. */
    @Override
    public void close() {
        execution.close();
    }

    /** The counts of a run that has failed, in which what was still held is pending. */
    public Tally tallySoFar() {
        return execution.tally();
    }

    /** Any thread may call it. */
    public Headway headway() {
        return execution.headway();
    }

    private void sleep(long nanos) {
        try {
            boolean unused = wakeUps.tryAcquire(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the job was interrupted", e);
        }
    }
}
