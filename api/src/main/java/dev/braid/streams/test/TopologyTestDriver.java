package dev.braid.streams.test;

import dev.braid.internal.api.run.Stepper;
import dev.braid.streams.Topology;
import dev.braid.streams.tally.Tally;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Properties;

/**
 * Runs a topology on the calling thread. Pipes take the place of its sources, collections apart, and of its sinks. When a
 * call returns, all that follows from it has been done, and is kept in its order until it is read.
 *
 * <p>The wall clock moves only by hand, or up to the timestamp of a record that would otherwise come from the future. What
 * a function throws comes out of the call that led to it, as the cause of a {@code BraidException}.
 */
public final class TopologyTestDriver implements AutoCloseable {
    private final Stepper stepper;

    public TopologyTestDriver(Topology topology) {
        this(topology, new Properties());
    }

    /** The wall clock starts at the real time. */
    public TopologyTestDriver(Topology topology, Properties properties) {
        this(topology, properties, Instant.now().truncatedTo(ChronoUnit.MILLIS));
    }

    public TopologyTestDriver(Topology topology, Instant wallClock) {
        this(topology, new Properties(), wallClock);
    }

    public TopologyTestDriver(Topology topology, Properties properties, Instant wallClock) {
        this.stepper = new Stepper(topology, properties, wallClock);
    }

    /** The pipe into the source of this name. It encodes with the source's own codecs, which then decode. */
    public <K, V> TestInputTopic<K, V> createInputTopic(String name) {
        return new TestInputTopic<>(stepper, stepper.pipes().input(name));
    }

    /** The pipe out of the sink of this name. It gives the objects that were written, once the sink has encoded them. */
    public <K, V> TestOutputTopic<K, V> createOutputTopic(String name) {
        return new TestOutputTopic<>(name, stepper.pipes().output(name));
    }

    /** Moves the wall clock on, and with it the time of each source that has no event time or is idle. */
    public void advanceWallClockTime(Duration span) {
        if (span.isNegative()) {
            throw new IllegalArgumentException("The clock cannot go back.");
        }
        stepper.at(stepper.now().plus(span), () -> {});
    }

    /** Ends every source, so that all that waits comes out. Nothing can be piped afterwards. */
    public void drain() {
        stepper.drain();
    }

    /** The counts so far. */
    public Tally tally() {
        return stepper.tally();
    }

    /** The plan in words. */
    public String describe() {
        return stepper.describe();
    }

    /** Frees the job, and closes nothing that waits. What has come out can still be read. */
    @Override
    public void close() {
        stepper.close();
    }
}
