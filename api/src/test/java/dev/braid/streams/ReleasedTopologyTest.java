package dev.braid.streams;

import static dev.braid.streams.Events.seconds;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.saved.DurableFiles;
import dev.braid.streams.tally.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every later build to the objects and keys that each release kept when it stopped the topology below. */
@Timeout(60)
class ReleasedTopologyTest {
    private static final Path RELEASES = Path.of("src/test/resources/released");

    /** Each key comes once in the first records and once in the last. The job is stopped among those between. */
    private static final int KEYS = 12;

    private static final int RECORDS = 1000 * KEYS;

    // The saved state names these three classes.
    record Reading(int number) {}

    record Place(String site, int floor) {}

    record Trace(String numbers) {}

    @TempDir
    Path folder;

    /** Does nothing, unless {@code -Dbraid.record=VERSION} is given. */
    @BeforeAll
    static void recordIfAsked(@TempDir Path scratch) throws IOException {
        String version = System.getProperty("braid.record");
        if (version != null) {
            List<String> results = new ArrayList<>();
            AtomicReference<Job> job = new AtomicReference<>();
            job.set(new Job(topology(number -> job.get().stop(), results), keptIn(scratch)));
            assertThat(job.get().run().read("in")).isBetween((long) KEYS, (long) RECORDS - KEYS);
            assertThat(results).isEmpty();
            DurableFiles.remove(RELEASES.resolve(version));
            copy(scratch, RELEASES.resolve(version));
        }
    }

    static List<Path> releases() throws IOException {
        return DurableFiles.list(RELEASES);
    }

    @ParameterizedTest
    @MethodSource("releases")
    void goesOnWithTheResultsAndTallyOfAnUndisturbedRun(Path release) throws IOException {
        List<String> expected = new ArrayList<>();
        Tally undisturbed = new Job(topology(number -> {}, expected)).run();
        copy(release, folder);

        List<Integer> read = new ArrayList<>();
        List<String> results = new ArrayList<>();
        Tally tally = new Job(topology(read::add, results), keptIn(folder)).run();

        assertThat(read).hasSizeBetween(KEYS, RECORDS - KEYS);
        assertThat(results).hasSize(3 * KEYS + 1).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(tally.toJson()).isEqualTo(undisturbed.toJson());
    }

    private static Topology topology(IntConsumer watcher, List<String> results) {
        StreamsBuilder builder = new StreamsBuilder();
        KStream<Object, Reading> all = builder.stream(
                        "in",
                        From.<Integer>values(IntStream.range(0, RECORDS).boxed().toList())
                                .timedBy(Instant::ofEpochSecond)
                                .watermark(seconds(0)))
                .peek((key, number) -> watcher.accept(number))
                .filter((key, number) -> number < KEYS || number >= RECORDS - KEYS)
                .map((key, number) -> KeyValue.pair(keyOfSomeKind(number % KEYS), new Reading(number)));
        KStream<Object, Reading> early = all.filter((key, reading) -> reading.number() < KEYS);
        KStream<Object, Reading> late = all.filter((key, reading) -> reading.number() >= KEYS);

        early.join(late, Events::pair, Pairing.within(seconds(RECORDS)))
                .foreach((key, pair) -> results.add("within " + pair));
        late.join(early, Events::pair, Pairing.asOf()).foreach((key, pair) -> results.add("as of " + pair));
        all.groupByKey()
                .windowedBy(TimeWindows.ofSizeWithNoGrace(seconds(RECORDS)))
                .aggregate(() -> new Trace(""), (key, reading, trace) -> new Trace(trace.numbers() + reading))
                .toStream()
                .foreach((key, trace) -> results.add(trace.numbers()));
        all.deduplicate((key, reading) -> key)
                .groupBy((key, reading) -> "firsts")
                .count()
                .toStream()
                .foreach((key, count) -> results.add(key + " " + count));
        return builder.build();
    }

    private static Object keyOfSomeKind(int number) {
        return switch (number % 6) {
            case 0 -> "clé " + number;
            case 1 -> number;
            case 2 -> number + 0.5;
            case 3 -> ("plain " + number).getBytes(UTF_8);
            case 4 -> new byte[] {0, (byte) (number >> 8), (byte) number};
            default -> new Place("north", number);
        };
    }

    private static Properties keptIn(Path state) {
        Properties properties = new Properties();
        properties.put("state.dir", state);
        return properties;
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                Path target = to.resolve(from.relativize(file));
                Files.createDirectories(target.getParent());
                Files.copy(file, target);
            }
        }
    }
}
