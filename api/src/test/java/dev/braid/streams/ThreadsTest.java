package dev.braid.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.streams.tally.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ThreadsTest {
    /** Enough for many of a sink's batches. */
    private static final int RECORDS = 6000;

    record Reading(int number) {}

    record Pair(Integer left, Integer right) {}

    private final Properties properties = new Properties();
    private final Set<Thread> callers = ConcurrentHashMap.newKeySet();
    private Job job;

    @TempDir
    Path folder;

    @Test
    void theRowsTheirOrderAndTheTallyAreThoseOfOneThread() throws IOException {
        Tally alone = run(1, topology(number -> {}, this::mapAndWrite));
        List<String> rows = Files.readAllLines(output());

        Tally together = run(4, topology(number -> {}, this::mapAndWrite));

        assertThat(rows).hasSize(RECORDS * 3 / 2).contains("{\"value\":\"6 6 6\"}", "{\"value\":\"7 7 null\"}");
        assertThat(Files.readAllLines(output())).isEqualTo(rows);
        assertThat(together).hasToString(alone.toString());
    }

    @Test
    void severalThreadsCallTheJoinerAtOnce() {
        CountDownLatch bothInside = new CountDownLatch(2);
        IntConsumer waitsForAnother = number -> {
            if (callers.add(Thread.currentThread())) {
                bothInside.countDown();
                await(bothInside);
            }
        };

        run(2, topology(waitsForAnother, this::mapAndWrite));

        assertThat(callers).hasSize(2);
    }

    @Test
    void oneThreadCallsTheJoinerUnlessMoreAreAskedFor() {
        new Job(topology(this::noteCaller, this::mapAndWrite)).run();

        assertThat(callers).singleElement().extracting(Thread::getName).isEqualTo("braid-job");
    }

    @ParameterizedTest
    @ValueSource(strings = {"collection", "foreach", "filter", "peek", "two sinks"})
    void oneThreadCallsAJoinerWhoseRecordsDoNotGoStraightToOneSink(String way) {
        Consumer<KStream<Integer, Pair>> rest = pairs -> {
            switch (way) {
                case "collection" -> pairs.to("out", To.collection(new ArrayList<>()));
                case "foreach" -> pairs.foreach((key, pair) -> {});
                case "filter" -> mapAndWrite(pairs.filter((key, pair) -> key > 0));
                case "peek" -> mapAndWrite(pairs.peek((key, pair) -> {}));
                default -> {
                    mapAndWrite(pairs);
                    pairs.to("copy", To.file(folder.resolve("copy.jsonl")));
                }
            }
        };

        run(4, topology(this::noteCaller, rest));

        assertThat(callers).singleElement().extracting(Thread::getName).isEqualTo("braid-job");
    }

    @Test
    void theFirstRecordToFailStopsTheJobWhicheverThreadFailsFirst() {
        Topology failing = topology(number -> failIf(number >= 2000), this::mapAndWrite);

        assertThatThrownBy(() -> run(4, failing))
                .hasMessageContainingAll(
                        "FUNCTION_FAILED", "ThreadsTest.java", "join_1 failed", "left:2001 + right:1001");
    }

    @Test
    void aFailedJobEndsOnlyWhenNoFunctionIsRunning() {
        AtomicInteger running = new AtomicInteger();
        CountDownLatch laterCall = new CountDownLatch(1);
        CountDownLatch never = new CountDownLatch(1);
        IntConsumer failsWhileAnotherRuns = number -> {
            if (number == 0) {
                await(laterCall);
                failIf(true);
            } else if (number > 1000
                    && !Thread.currentThread().getName().equals("braid-job")
                    && callers.add(Thread.currentThread())) {
                running.incrementAndGet();
                laterCall.countDown();
                // The job's end interrupts it, and it is then slow to return.
                assertThatThrownBy(never::await).isInstanceOf(InterruptedException.class);
                assertThatCode(() -> Thread.sleep(100)).doesNotThrowAnyException();
                running.decrementAndGet();
            }
        };

        assertThatThrownBy(() -> run(4, topology(failsWhileAnotherRuns, this::mapAndWrite)))
                .hasMessageContaining("FUNCTION_FAILED");

        assertThat(running).hasValue(0);
    }

    @Test
    void aJoinerOnAnyThreadMayCloseItsJobButNotWaitForIt() {
        CountDownLatch bothInside = new CountDownLatch(2);
        IntConsumer closes = number -> {
            if (callers.add(Thread.currentThread())) {
                bothInside.countDown();
                await(bothInside);
                assertThatThrownBy(job::await).hasMessageContaining("from one of its own functions");
                job.close();
            }
        };

        assertThat(run(2, topology(closes, this::mapAndWrite)).read("left")).isPositive();
        assertThat(callers).hasSize(2);
    }

    @Test
    void failuresAreStillSetAside() throws IOException {
        run(4, topology(number -> failIf(number == 2000), this::mapAndWrite).settingFailuresAside());

        assertThat(Files.readAllLines(output())).hasSize(RECORDS * 3 / 2 - 1);
    }

    @ParameterizedTest
    @CsvSource({"1, 4", "4, 1"})
    void savedStateSuitsAnotherNumberOfThreads(int before, int after) throws IOException {
        run(1, topology(number -> {}, this::mapAndWrite));
        List<String> rows = Files.readAllLines(output());
        Files.delete(output());
        properties.put("state.dir", folder.resolve("state"));
        IntConsumer stopsEarly = number -> {
            if (number == 100) {
                job.stop();
            }
        };

        assertThat(run(before, topology(stopsEarly, this::mapAndWrite)).read("left"))
                .isLessThan(RECORDS);
        run(after, topology(number -> {}, this::mapAndWrite));

        assertThat(Files.readAllLines(output())).containsExactlyInAnyOrderElementsOf(rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "two", "257", "99999999999"})
    void aNumberOfThreadsThatCannotBeIsRefused(String threads) {
        properties.put("num.stream.threads", threads);

        assertThatThrownBy(() -> new Job(topology(number -> {}, this::mapAndWrite), properties))
                .hasMessageContainingAll("num.stream.threads cannot be '" + threads + "'", "from 1 to 256");
    }

    private Tally run(int threads, Topology topology) {
        properties.put("num.stream.threads", threads);
        job = new Job(topology, properties);
        return job.run();
    }

    /** Each even number meets itself. Odd numbers are alone on the left, and as many others on the right. */
    private static Topology topology(IntConsumer inJoiner, Consumer<KStream<Integer, Pair>> rest) {
        StreamsBuilder builder = new StreamsBuilder();
        Stream<Reading> rights = Stream.concat(
                IntStream.range(0, RECORDS / 2).mapToObj(half -> new Reading(2 * half)),
                IntStream.range(RECORDS, RECORDS * 3 / 2).mapToObj(Reading::new));
        KStream<Integer, Reading> left =
                builder.stream("left", readings(IntStream.range(0, RECORDS).mapToObj(Reading::new)));
        rest.accept(left.outerJoin(
                builder.stream("right", readings(rights)),
                (one, other) -> {
                    inJoiner.accept((one != null ? one : other).number());
                    return new Pair(one == null ? null : one.number(), other == null ? null : other.number());
                },
                Pairing.within(Duration.ofSeconds(1))));
        return builder.build();
    }

    private static From<Integer, Reading> readings(Stream<Reading> readings) {
        return From.values(readings.toList())
                .keyedBy(Reading::number)
                .timedBy(reading -> Instant.ofEpochSecond(reading.number()))
                .watermark(Duration.ZERO);
    }

    private void mapAndWrite(KStream<Integer, Pair> pairs) {
        pairs.selectKey((key, pair) -> key.toString())
                .map((key, pair) -> KeyValue.pair(pair.right(), key + " " + pair.left()))
                .mapValues((key, text) -> text + " " + key)
                .to("out", To.file(output()));
    }

    private Path output() {
        return folder.resolve("out.jsonl");
    }

    private void noteCaller(int unusedNumber) {
        callers.add(Thread.currentThread());
    }

    private static void failIf(boolean fails) {
        if (fails) {
            throw new IllegalStateException("no");
        }
    }

    private static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(30, TimeUnit.SECONDS)).isTrue();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
