package dev.braid.internal.basic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.formats.message.Inbox;
import dev.braid.internal.formats.message.Message;
import dev.braid.internal.formats.message.MessageSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Gives its first record at once, and another at each tick. */
final class Simulator extends MessageSource {
    private static final int CAPACITY_BYTES = 256 << 10;

    private final List<byte[]> records = new ArrayList<>();
    private final Duration interval;
    private final boolean loops;

    private Simulator(Endpoint endpoint, Environment environment) {
        super(endpoint, environment);
        EndpointSettings settings = new EndpointSettings(endpoint);
        String unused = settings.choice("FORMAT", "json");
        interval = settings.duration("INTERVAL", "1s");
        loops = settings.flag("LOOP", true);
        Object data = settings.json("DATA", "[]");
        List<?> objects = data instanceof List<?> several ? several : Collections.singletonList(data);
        if (objects.isEmpty() || !objects.stream().allMatch(Map.class::isInstance)) {
            throw settings.invalid("DATA", "is not a list of records", "Write one like '[{\"t\": 20}, {\"t\": 21}]'.");
        }
        objects.forEach(object -> records.add(JsonWriter.toJson(object).getBytes(UTF_8)));
    }

    static Source open(Endpoint endpoint, Environment environment) {
        return new Simulator(endpoint, environment);
    }

    @Override
    public SourceReader read(Selection selection) {
        Inbox queue = openInbox(selection);
        new Ticker(queue).run();
        return queue;
    }

    @Override
    protected long capacityBytes() {
        return CAPACITY_BYTES;
    }

    /** Each tick is reckoned from the start, so none drifts, and those that a slow job has missed are made up. */
    private final class Ticker implements Runnable {
        private final Inbox queue;
        private final ScheduledExecutorService timer = environment.commons().timer();
        private final Clock clock = environment.clock();
        private final Instant start = clock.instant();
        private final long givenEarlier = state.firstNewNumber() - 1;
        private long given = givenEarlier;

        Ticker(Inbox queue) {
            this.queue = queue;
        }

        @Override
        public void run() {
            endIfSpent();
            while (untilDue() <= 0 && queue.hasRoomFor(0) && queue.isAccepting()) {
                queue.add(
                        new Message(
                                records.get((int) (given++ % records.size())).clone()),
                        () -> {});
                endIfSpent();
            }
            if (queue.isAccepting()) {
                long wait = queue.hasRoomFor(0) ? untilDue() : interval.toNanos();
                Future<?> unused = timer.schedule(this, wait, TimeUnit.NANOSECONDS);
            }
        }

        private void endIfSpent() {
            if (!loops && given >= records.size()) {
                queue.drain();
            }
        }

        private long untilDue() {
            return Duration.between(clock.instant(), start.plus(interval.multipliedBy(given - givenEarlier)))
                    .toNanos();
        }
    }
}
