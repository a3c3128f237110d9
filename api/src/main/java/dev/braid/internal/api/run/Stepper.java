package dev.braid.internal.api.run;

import dev.braid.internal.api.edge.Pipes;
import dev.braid.internal.api.node.Blueprint;
import dev.braid.streams.tally.Tally;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Properties;

/** Runs one job on its caller's thread, between pipes, by a clock that moves only when it is told to. */
public final class Stepper implements AutoCloseable {
    private final class HandClock extends Clock {
        @Override
        public Instant instant() {
            return now;
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return Clock.fixed(now, zone);
        }
    }

    private final Pipes pipes = new Pipes();
    private final Launch launch;
    private Instant now;
    private boolean ended;

    public Stepper(Blueprint topology, Properties properties, Instant start) {
        this.now = start;
        this.launch = new Launch(topology, properties, new HandClock(), pipes, () -> {});
        launch.open();
        work(() -> {});
    }

    public Pipes pipes() {
        return pipes;
    }

    public Instant now() {
        return now;
    }

    /** Moves the clock to a time, unless it is past that, and then does all that follows from the action. */
    public void at(Instant time, Runnable action) {
        if (ended) {
            throw new IllegalStateException("The driver has been drained or closed, or its job has failed.");
        }
        if (time.isAfter(now)) {
            now = time;
        }
        work(action);
    }

    public void drain() {
        if (!ended) {
            work(() -> launch.execution.drain(false));
        }
    }

    public Tally tally() {
        return new TallyView(launch.execution.tally());
    }

    public String describe() {
        return launch.describe();
    }

    @Override
    public void close() {
        ended = true;
        launch.close();
    }

    private void work(Runnable action) {
        action.run();
        try {
            do {
                long unused = launch.execution.work(() -> true);
                // Time that passes as the job comes to rest may bring records round from a sink.
            } while (!launch.execution.isDone() && pipes.hasUnread());
            if (launch.execution.isDone()) {
                Object unused = launch.execution.finish();
                close();
            }
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }
}
