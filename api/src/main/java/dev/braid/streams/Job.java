package dev.braid.streams;

import static java.util.Objects.requireNonNull;

import dev.braid.error.BraidException;
import dev.braid.internal.api.run.Runner;
import dev.braid.streams.tally.Tally;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;

/**
 * One run of a topology, on an {@link Engine}. It keeps the JVM alive until it ends. With the property
 * {@code state.dir} it takes checkpoints, and a later job goes on from them. Any thread may call it.
 *
 * <p>With {@code num.stream.threads} above 1, that many threads may at once call the functions and codecs from a join
 * straight to one sink: the joiner, and any {@code map}, {@code mapValues} and {@code selectKey}. The rows keep their order.
 */
public final class Job implements AutoCloseable {
    private final Runner runner;

    /** A job that needs no properties. */
    public Job(Topology topology) {
        this(topology, new Properties());
    }

    /**
     * Checks the topology and finds its sources and sinks. Nothing is read or written until {@link #start}.
     *
     * @param properties {@code state.dir}, {@code commit.interval.ms}, {@code state.memory}, {@code num.stream.threads}, {@code rejects.file} and {@code limit.NAME}; and for Kafka {@code bootstrap.servers}, {@code application.id}, default serdes and client settings
     * @throws BraidException if the topology, or the set-up of a source or sink, is wrong, or does not fit the saved state
     */
    public Job(Topology topology, Properties properties) {
        this(topology, properties, Engine.embedded());
    }

    /**
     * The same, on the given engine.
     *
     * @throws BraidException also if a function, or something that it captures, cannot be sent to Flink's tasks
     */
    public Job(Topology topology, Properties properties, Engine engine) {
        this.runner = engine.runnerOf(topology, properties);
    }

    /** Creates the outputs, starts to listen, and returns. */
    public void start() {
        runner.start();
    }

    /** Starts the job, and waits for its end. */
    public Tally run() {
        return runner.runToTheEnd();
    }

    /**
     * Waits until every source has ended, or the job has been drained or stopped, and its outputs are complete.
     *
     * @throws BraidException if the job has failed. When a function threw, that is its cause
     */
    public Tally await() {
        return requireNonNull(runner.await(Long.MAX_VALUE));
    }

    /** As {@link #await()}, but gives nothing if the job is still running after so long. */
    public Optional<Tally> await(Duration timeout) {
        return Optional.ofNullable(runner.await(Spans.nanos(timeout, "timeout")));
    }

    /**
     * Ends the live sources after what they have taken in, and reads finite ones to their ends. Then all that waits is
     * closed for good: open windows give their results, and outer joins their unmatched records. It does not wait.
     */
    public void drain() {
        runner.drain(false);
    }

    /**
     * Ends the job where it stands, and closes nothing that waits. Results so far are written, and the records that
     * steps hold count as pending. With {@code state.dir} they are saved, and a later job goes on from here. It does not wait.
     *
     * <p>On Flink, a job with no {@code state.dir} is cancelled: rows on their way to a sink are not written, and the
     * tally is the last that was heard.
     */
    public void stop() {
        runner.halt();
    }

    /** The counts so far. */
    public Tally tally() {
        return runner.tally();
    }

    /** The plan in words, as {@code braid explain} gives it: each step, its keys, and what it keeps for how long. On Flink it also says how each is spread over tasks. */
    public String describe() {
        return runner.describe();
    }

    /**
     * With {@code state.dir}, as {@link #stop}. Without, as {@link #drain}, but finite sources are read no further, unless
     * they are beside a live one on Flink. It waits for the end, and suits a shutdown hook.
     */
    @Override
    public void close() {
        runner.close();
    }
}
