package dev.braid.streams;

import static dev.braid.streams.Events.event;
import static dev.braid.streams.Events.finite;
import static dev.braid.streams.Events.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Endpoint;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.TallyJson;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.internal.runtime.EmbeddedJob;
import dev.braid.internal.runtime.JobOptions;
import dev.braid.internal.sql.Script;
import dev.braid.internal.sql.ScriptPlanner;
import dev.braid.streams.tally.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTest {
    record Reading(Integer id, long ts, int value) {}

    record Both(Integer first, Integer second) {}

    record Total(String key, long n) {}

    private final StreamsBuilder builder = new StreamsBuilder();

    @TempDir
    Path folder;

    /** Out of order, with some null keys and some lines that are not JSON. */
    @BeforeEach
    void writeInputs() throws IOException {
        Random random = new Random(4);
        for (String name : List.of("a", "b")) {
            StringBuilder lines = new StringBuilder();
            for (int index = 0; index < 600; index++) {
                Integer id = random.nextInt(30) == 0 ? null : random.nextInt(8);
                String line =
                        "{\"id\":%s,\"ts\":%d,\"value\":%d}\n".formatted(id, index * 10 + random.nextInt(60), index);
                lines.append(random.nextInt(50) == 0 ? line.substring(3) : line);
            }
            Files.writeString(folder.resolve(name + ".jsonl"), lines);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "inner, JOIN b ON a.id = b.id WITHIN 40ms",
        "full, FULL JOIN b ON a.id = b.id WITHIN 40ms",
        "one to one, LEFT JOIN b ON a.id = b.id WITHIN 90ms ONE TO ONE",
        "as of, ASOF LEFT JOIN b ON a.id = b.id AND a.ts >= b.ts",
        "nearest, NEAREST JOIN b ON a.id = b.id WITHIN 40ms"
    })
    void aJoinGivesTheSameRowsAndTallyInSqlAndInJava(String kind, String clause) throws IOException {
        KStream<Integer, Reading> a = readings("a");
        KStream<Integer, Reading> b = readings("b");
        ValueJoiner<Reading, Reading, Both> both =
                (left, right) -> new Both(left == null ? null : left.value(), right == null ? null : right.value());
        KStream<Integer, Both> joined = switch (kind) {
            case "inner" -> a.join(b, both, Pairing.within(Duration.ofMillis(40)));
            case "full" -> a.outerJoin(b, both, Pairing.within(Duration.ofMillis(40)));
            case "one to one" -> a.leftJoin(b, both, Pairing.oneToOne(Duration.ofMillis(90)));
            case "as of" -> a.leftJoin(b, both, Pairing.asOf());
            default -> a.join(b, both, Pairing.nearest(Duration.ofMillis(40)));
        };

        assertSame(joined, "SELECT a.value AS first, b.value AS second FROM a " + clause);
    }

    @Test
    void aFilterGivesTheSameRowsAndTallyInSqlAndInJava() throws IOException {
        KStream<Integer, Both> rows = readings("a")
                .deduplicate((id, reading) -> id, Duration.ofMillis(50))
                .filter((id, reading) -> reading.value() % 3 == 0)
                .mapValues(reading -> new Both(reading.id(), reading.value() + 1));

        assertSame(
                rows,
                "SELECT id AS first, value + 1 AS second FROM DEDUPLICATE(a KEY (id) WITHIN 50ms) WHERE value % 3 = 0");
    }

    @Test
    void aQueryReadsTypedStreamsByTheirFieldsKeysAndTimes() {
        KStream<Void, Total> totals = builder.sql(
                """
                SELECT l._key AS key, count(*) AS n
                FROM l JOIN r ON l._key = r.key AND r._time BETWEEN l._time AND l._time + 2s
                WHERE r.name <> 'aZ'
                GROUP BY l._key, TumblingWindow(ss, 10) -- a comment may end it""",
                Map.of(
                        "l", builder.stream("left", finite("a1@1", "b1@2", "a2@12")),
                        "r", builder.stream("right", finite("aX@2", "aY@3", "aZ@3", "bX@1", "aW@13"))),
                Total.class);

        assertThat(run(builder, totals)).containsExactly(new Total("a", 2), new Total("a", 1));
    }

    @Test
    void aNameThatNoStreamsValuesHaveIsAWarning() {
        Map<String, KStream<?, ?>> streams = Map.of(
                "e",
                builder.stream("events", finite("a1@1")),
                "t",
                builder.stream("totals", From.values(List.of(new Total("a", 1)))));
        builder.sql("SELECT nmae AS key, n, second FROM e JOIN t ON e._key = t.key", streams, Total.class);

        assertThat(new Job(builder.build()).run().warnings())
                .containsExactly("sql_1: no stream's values have the field 'nmae'. Did you mean 'name'?");
    }

    @Test
    void aStarGivesEachValuesOwnFields() {
        KStream<Void, Events.Event> events = builder.sql(
                "SELECT * FROM s WHERE second > 1;",
                Map.of("s", builder.stream("in", finite("a1@1", "a2@2"))),
                Events.Event.class);

        assertThat(run(builder, events)).containsExactly(event("a2@2"));
    }

    @ParameterizedTest
    @CsvSource({
        "SELECT * FROM t, :1:15 UNKNOWN_NAME",
        "SELECT meta(source) FROM s, meta(source) cannot name a typed stream",
        "SELECT * FROM REJECTS(s), Use KStream.rejects",
        "SELECT * FROM s; SELECT * FROM s, exactly one query"
    })
    void aQueryThatCannotRunIsRefused(String query, String problem) {
        builder.sql(query, Map.of("s", builder.stream("in", finite())), Total.class);

        assertThatThrownBy(() -> new Job(builder.build()))
                .hasMessageContaining("SqlTest.java:")
                .hasMessageContaining(problem);
    }

    private KStream<Integer, Reading> readings(String name) {
        return builder.stream(
                name,
                From.file(folder.resolve(name + ".jsonl"), Reading.class)
                        .keyedBy(Reading::id)
                        .timestamp("ts")
                        .watermark(Duration.ofMillis(30)));
    }

    private void assertSame(KStream<Integer, Both> rows, String query) throws IOException {
        rows.to("out", To.file(folder.resolve("java.jsonl")));
        Tally inJava = new Job(builder.build()).run();

        String inSql = runScript(query);

        assertThat(Files.readAllLines(folder.resolve("java.jsonl")))
                .hasSizeGreaterThan(50)
                .isEqualTo(Files.readAllLines(folder.resolve("sql.jsonl")));
        assertThat(inJava.toJson()).isEqualTo(inSql);
        assertThat(inJava.malformed("a")).isPositive();
    }

    private String runScript(String query) {
        StringBuilder text = new StringBuilder(query + ";\n");
        for (String name : List.of("a", "b")) {
            text.append("CREATE STREAM %s () WITH (DATASOURCE=\"${%s}\", TIMESTAMP=\"ts\", WATERMARK=\"30ms\");\n"
                    .formatted(name, name));
        }
        Map<String, String> paths = Map.of(
                "a",
                folder.resolve("a.jsonl").toString(),
                "b",
                folder.resolve("b.jsonl").toString());
        Endpoint out = new Endpoint("out", "file", Map.of("PATH", "sql.jsonl"), folder);
        Connectors connectors = Connectors.installed(new TestEnvironment());
        Plan plan = ScriptPlanner.plan(
                new Script("script", text.toString(), folder, paths, name -> null, out, false), connectors);
        return TallyJson.of(new EmbeddedJob(plan, connectors, new JobOptions(1, null)).run());
    }
}
