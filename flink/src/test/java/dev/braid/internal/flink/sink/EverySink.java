package dev.braid.internal.flink.sink;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.braid.internal.kafka.KafkaBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A job with standard output, a sink of each kind that promises exactly once, and files, a topic and a table of its own. */
final class EverySink {
    static final int RECORDS_PER_FEED = 200;

    private final KafkaBroker broker = KafkaBroker.shared();
    private final String topic = broker.newTopic(2, Map.of("max.message.bytes", "4000"));
    private final TestDatabase database = new TestDatabase("CREATE TABLE readings (id int, v int CHECK (v <> 13))");
    private final Path folder;
    private int nextId;

    EverySink(Path folder) throws IOException, SQLException {
        this.folder = Files.createDirectories(folder);
    }

    SteeredRun newRun(boolean isLive) throws IOException {
        String script = """
                CREATE STREAM a () WITH (DATASOURCE="a.jsonl", TIMESTAMP="ts", WATERMARK="0s", FOLLOW="%s");
                CREATE SINK lines WITH (PATH="lines.jsonl");
                CREATE SINK list WITH (PATH="list.json");
                CREATE SINK loose WITH (PATH="loose.csv");
                CREATE SINK rolled WITH (PATH="rolled/part.csv", ROLLINGCOUNT="70");
                CREATE SINK topic WITH (TYPE="kafka", BROKERS="%s", TOPIC="%s");
                CREATE SINK readings WITH (%s);
                INSERT INTO lines SELECT id FROM a;
                INSERT INTO list SELECT id, v FROM a;
                INSERT INTO loose SELECT * FROM a;
                INSERT INTO rolled SELECT id, v FROM a;
                INSERT INTO topic SELECT id, note FROM DEDUPLICATE(a KEY (id) WITHIN 1h);
                INSERT INTO readings SELECT id, v FROM a;
                SELECT id FROM a WHERE v < 50;
                """;
        return new SteeredRun(
                script.formatted(isLive, broker.address(), topic, database.propertiesOf("readings")), folder);
    }

    /** Adds records, of which one is broken, two are refused by the table, and four by the topic. */
    void feed() throws IOException {
        Files.write(
                folder.resolve("a.jsonl"),
                IntStream.range(nextId, nextId + RECORDS_PER_FEED)
                        .mapToObj(EverySink::line)
                        .toList(),
                CREATE,
                APPEND);
        nextId += RECORDS_PER_FEED;
    }

    /** Whether the plainest sink has the last record, so that a checkpoint from now on comes after it. */
    boolean hasReadAll() throws IOException {
        Path lines = folder.resolve("lines.jsonl");
        return Files.exists(lines) && Files.readString(lines).endsWith("{\"id\":" + (nextId - 1) + "}\n");
    }

    List<String> inTopic() {
        return broker.readSettled(topic).stream()
                .map(record -> KafkaBroker.text(record.value()))
                .sorted()
                .toList();
    }

    List<String> inTable() throws IOException, SQLException {
        return database.rowsOf("readings");
    }

    /** The lines of each output. Those that have no order to keep are sorted. */
    Map<String, List<String>> outputs() throws IOException, SQLException {
        List<Path> files = new ArrayList<>();
        Stream.of("lines.jsonl", "list.json", "loose.csv").map(folder::resolve).forEach(files::add);
        try (Stream<Path> rolled = Files.list(folder.resolve("rolled"))) {
            rolled.forEach(files::add);
        }
        Map<String, List<String>> outputs = new TreeMap<>();
        for (Path file : files) {
            outputs.put(folder.relativize(file).toString(), Files.readAllLines(file));
        }
        outputs.put(
                "rejects",
                Files.readAllLines(folder.resolve("rejects.jsonl")).stream()
                        .map(this::withoutTopicName)
                        .sorted()
                        .toList());
        outputs.put("topic", inTopic());
        outputs.put("table", inTable());
        return outputs;
    }

    String withoutTopicName(String text) {
        return text.replace(topic, "TOPIC");
    }

    private static String line(int id) {
        if (id % RECORDS_PER_FEED == 77) {
            return "{broken";
        }
        String note = id % 50 == 5 ? "x".repeat(5000) : "fine";
        return "{\"id\":%d,\"v\":%d,\"note\":\"%s\",\"ts\":%d}".formatted(id, id % 100, note, 1_700_000_000_000L + id);
    }
}
