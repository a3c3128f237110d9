package dev.braid.streams;

import dev.braid.streams.test.TopologyTestDriver;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Records that read as a timeline: {@code a1@5} has the key {@code a}, the name {@code a1} and the time 5 s. */
final class Events {
    record Event(String key, String name, long second) {
        Instant time() {
            return Instant.ofEpochSecond(second);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static final To<Object> OUT = To.file(Path.of("out.jsonl"));

    private Events() {}

    /** A name that starts with a dash has a null key. */
    static Event event(String text) {
        String[] parts = text.split("@", -1);
        return new Event(text.startsWith("-") ? null : text.substring(0, 1), parts[0], Long.parseLong(parts[1]));
    }

    static From<String, Event> finite(String... events) {
        return From.<Event>values(Arrays.stream(events).map(Events::event).toList())
                .keyedBy(Event::key)
                .timedBy(Event::time);
    }

    /** For the driver, which opens no source. */
    static From<String, Event> live() {
        return From.file(Path.of("feed.jsonl"), Event.class)
                .with("FOLLOW", "true")
                .keyedBy(Event::key)
                .timedBy(Event::time);
    }

    static void pipe(TopologyTestDriver driver, String source, String... events) {
        Arrays.stream(events).map(Events::event).forEach(driver.createInputTopic(source)::pipeInput);
    }

    static List<Object> read(TopologyTestDriver driver, String sink) {
        return driver.createOutputTopic(sink).readValuesToList();
    }

    /** Runs a job, and gives the values of one of its streams. */
    static <V> List<V> run(StreamsBuilder builder, KStream<?, V> stream) {
        List<V> values = new ArrayList<>();
        stream.to("out", To.collection(values));
        new Job(builder.build()).run();
        return values;
    }

    static String pair(Object left, Object right) {
        return left + "+" + right;
    }

    static Duration seconds(long count) {
        return Duration.ofSeconds(count);
    }
}
