package dev.braid.internal.api.run;

import dev.braid.internal.api.node.Blueprint;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.work.SpellLock;
import dev.braid.streams.tally.Tally;
import java.time.Clock;
import java.util.Properties;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Does a job's work in this process. */
public final class EmbeddedRunner extends Runner {
    /** How long the job works before it lets another thread copy its counts. */
    private static final long SPELL_NANOS = 10 * Times.NANOS_PER_MILLI;

    /** A spell that takes longer is waiting for an output or a function, and its counts stand still. */
    private static final long TALLY_WAIT_NANOS = 10 * SPELL_NANOS;

    private final Semaphore wakeUps = new Semaphore(0);
    private final SpellLock working = new SpellLock();
    private final Launch launch;
    private volatile boolean halting;

    public EmbeddedRunner(Blueprint topology, Properties properties) {
        this.launch = new Launch(topology, properties, Clock.systemUTC(), null, wakeUps::release);
    }

    @Override
    public void drain(boolean finiteSourcesToo) {
        launch.execution.drain(finiteSourcesToo);
        wakeUps.release();
    }

    @Override
    public void halt() {
        if (launch.keepsState) {
            launch.execution.suspend();
        } else {
            halting = true;
        }
        wakeUps.release();
    }

    @Override
    public Tally tally() {
        return new TallyView(working.look(TALLY_WAIT_NANOS, launch.execution::tally));
    }

    @Override
    public String describe() {
        return launch.describe();
    }

    @Override
    boolean keepsState() {
        return launch.keepsState;
    }

    @Override
    boolean isOwnThread() {
        return super.isOwnThread() || launch.tails.areCalledByThisThread();
    }

    @Override
    void open() {
        launch.open();
    }

    @Override
    Tally runAndFree() throws InterruptedException {
        try (launch) {
            return workOrAbandon();
        }
    }

    @Override
    void discard() {
        launch.close();
    }

    private Tally workOrAbandon() throws InterruptedException {
        try {
            return workToTheEnd();
        } catch (RuntimeException | Error e) {
            launch.execution.abandon();
            throw e;
        }
    }

    private Tally workToTheEnd() throws InterruptedException {
        while (true) {
            int unused = wakeUps.drainPermits();
            long nap;
            working.lock();
            try {
                if (launch.execution.isDone()) {
                    return new TallyView(launch.execution.finish());
                }
                if (halting) {
                    return new TallyView(launch.execution.halt());
                }
                long deadline = System.nanoTime() + SPELL_NANOS;
                nap = launch.execution.work(() -> System.nanoTime() - deadline < 0);
            } finally {
                working.unlock();
            }
            boolean unusedWoken = wakeUps.tryAcquire(nap, TimeUnit.NANOSECONDS);
        }
    }
}
