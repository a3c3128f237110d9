package dev.braid.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.kafka.Dsl.Message;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Builds each random topology with both APIs, gives both drivers the same records, and expects the same in every output. */
class AgainstKafkaStreamsTest {
    private static final List<String> INPUTS = List.of("in-0", "in-1", "in-2");

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, 12);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void splitsAndMergesGiveTheSameRecordsInTheSameOrder(int seed) {
        List<List<Message>> expected = splitAndMerge(new KafkaStreamsDsl(folder), seed);

        assertThat(expected).anyMatch(output -> !output.isEmpty());
        assertThat(splitAndMerge(new BraidDsl(), seed)).isEqualTo(expected);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void innerWindowJoinsGiveTheSameRecordsInTheSameOrder(int seed) {
        List<String> expected = join(new KafkaStreamsDsl(folder), seed);

        assertThat(expected).isNotEmpty();
        assertThat(join(new BraidDsl(), seed)).isEqualTo(expected);
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(ints = {0, 1, 2})
    void eachWindowsOneResultIsTheLastOfKafkaStreamsUpdates(int seed) {
        Map<String, String> expected = lastResults(new KafkaStreamsDsl(folder), seed);

        assertThat(expected).hasSizeGreaterThan(10);
        assertThat(lastResults(new BraidDsl(), seed)).isEqualTo(expected);
    }

    private static <S> Map<String, String> lastResults(Dsl<S> api, int seed) {
        Random random = new Random(seed);
        api.to(api.countInWindows(api.stream("in-0"), Duration.ofSeconds(3L + seed), Duration.ofSeconds(2)), "counts");
        api.to(api.joinInSessions(api.stream("in-1"), Duration.ofSeconds(2)), "sessions");
        api.to(api.stream("in-2"), "rest");
        // Whole tenths of a second, so that some records fall on the very edges.
        List<Message> slower = messages(random).stream()
                .map(message -> new Message(message.topic(), message.key(), message.value(), message.millis() * 100))
                .toList();
        Map<String, String> last = new TreeMap<>();
        for (List<Message> output : api.run(slower, List.of("counts", "sessions"))) {
            // A null takes back a session that has since grown.
            output.forEach(update -> last.compute(update.topic() + update.key(), (window, earlier) -> update.value()));
        }
        return last;
    }

    private static <S> List<List<Message>> splitAndMerge(Dsl<S> api, int seed) {
        Random random = new Random(seed);
        List<S> open = new ArrayList<>(INPUTS.stream().map(api::stream).toList());
        List<String> outputs = new ArrayList<>();
        for (int step = 0; step < 8; step++) {
            S stream = open.remove(random.nextInt(open.size()));
            int choice = random.nextInt(3);
            if (choice == 0 && !open.isEmpty()) {
                open.add(api.merge(stream, open.remove(random.nextInt(open.size()))));
            } else if (choice == 1) {
                open.add(transform(api, stream, random));
            } else {
                List<BiPredicate<String, String>> tests = List.of(test(random), test(random), test(random));
                Map<String, S> branches = api.split(stream, "split" + step + "-", tests, random.nextBoolean());
                // By name, so that a branch which is named differently is a different topology.
                open.addAll(new TreeMap<>(branches).values());
                outputs.add("split" + step + "-rest");
            }
        }
        for (S stream : open) {
            String topic = "out-" + outputs.size();
            api.to(stream, topic);
            outputs.add(topic);
        }
        return api.run(messages(random), outputs);
    }

    /** Times are left out: a joined record has its left's here, and the later of the two in Kafka Streams. */
    private static <S> List<String> join(Dsl<S> api, int seed) {
        Random random = new Random(seed);
        S left = api.merge(api.stream("in-0"), api.filter(api.stream("in-1"), test(random)));
        S right = transform(api, api.stream("in-2"), random);
        api.to(
                api.join(
                        left,
                        right,
                        Duration.ofMillis(random.nextInt(60)),
                        Duration.ofMillis(10L + random.nextInt(60))),
                "out");
        return api.run(messages(random), List.of("out")).get(0).stream()
                .map(message -> message.key() + "=" + message.value())
                .toList();
    }

    private static <S> S transform(Dsl<S> api, S stream, Random random) {
        return switch (random.nextInt(3)) {
            case 0 -> api.filter(stream, test(random).negate());
            case 1 -> api.mapValues(stream, value -> Objects.hashCode(value) % 7 == 0 ? null : value + "'");
            default ->
                api.flatMapValues(
                        stream,
                        value -> List.of(value + "a", value + "b")
                                .subList(0, Math.floorMod(Objects.hashCode(value), 3)));
        };
    }

    private static BiPredicate<String, String> test(Random random) {
        int divisor = 2 + random.nextInt(4);
        int remainder = random.nextInt(divisor);
        return (key, value) -> Math.floorMod(Objects.hash(key, value), divisor) == remainder;
    }

    /** In time order, with some null keys and some tombstones. */
    private static List<Message> messages(Random random) {
        List<Message> messages = new ArrayList<>();
        long millis = 1000;
        for (int index = 0; index < 150; index++) {
            millis += 1 + random.nextInt(5);
            messages.add(new Message(
                    INPUTS.get(random.nextInt(INPUTS.size())),
                    random.nextInt(10) == 0 ? null : "k" + random.nextInt(3),
                    random.nextInt(10) == 0 ? null : "v" + index,
                    millis));
        }
        return messages;
    }
}
