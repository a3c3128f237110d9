package dev.braid.internal.kafka;

import static dev.braid.internal.kafka.KafkaBroker.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(90)
class SourceIT {
    private final KafkaBroker kafka = KafkaBroker.shared();

    @TempDir
    Path folder;

    @Test
    void aTopicThatStopsIsMergedByTimeHoweverItIsFetched() throws Exception {
        String topic = kafka.newTopic(4);
        Random random = new Random(7);
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int n = 0; n < 20_000; n++) {
            expected.add("{\"n\":" + n + "}");
            records.add(new ProducerRecord<>(topic, random.nextInt(3), 1000L + n, null, bytes(expected.get(n))));
        }
        kafka.send(records);

        for (String fetching : List.of("", ", MAXBYTES=1, max.poll.records=77")) {
            assertThat(TestJob.rowsOf(
                            folder,
                            "CREATE STREAM s () WITH (KAFKA, TOPIC='" + topic + "', STOP='end'" + fetching
                                    + "); SELECT * FROM s;"))
                    .isEqualTo(expected);
        }
    }

    @Test
    void aRecordsTimeIsItsTimestampAndNothingInAFiniteTopicIsLate() throws Exception {
        String topic = kafka.newTopic(2);
        kafka.send(topic, 0, 25_000, "a", "{}");
        kafka.send(topic, 0, 1000, "a", "{}");
        kafka.send(topic, 1, 9999, "b", "{}");

        assertThat(TestJob.rowsOf(folder, """
                CREATE STREAM s () WITH (KAFKA, DATASOURCE='%s', STOP='end', GROUPID='windows');
                SELECT min(meta(timestamp)) AS first, count(*) AS n FROM s GROUP BY TumblingWindow(ss, 10);
                """.formatted(topic)))
                .containsExactly("{\"first\":1000,\"n\":2}", "{\"first\":25000,\"n\":1}");
        assertThat(kafka.committed("windows", topic)).isEqualTo(Map.of(0, 2L, 1, 1L));
    }

    @Test
    void metadataAndTheMalformedRecordsPlace() throws Exception {
        String topic = kafka.newTopic(2);
        kafka.send(topic, 1, 4, null, "{oops");
        kafka.send(List.of(new ProducerRecord<>(
                topic, 1, 5L, bytes("ké"), bytes("{\"v\":1}"), List.of(new RecordHeader("h", bytes("x"))))));

        TestJob job = TestJob.start(folder, """
                CREATE STREAM s () WITH (KAFKA, TOPIC='%s', STOP='end');
                SELECT v, meta(key) k, meta(headers) h, meta(partition) p, meta(offset) o, meta(timestamp) t FROM s;
                """.formatted(topic)).finish();

        assertThat(job.rows()).containsExactly("{\"v\":1,\"k\":\"ké\",\"h\":{\"h\":\"x\"},\"p\":1,\"o\":1,\"t\":5}");
        assertThat(job.rejects()).singleElement().asString().contains("malformed", topic + "[1]:0", "{oops");
    }

    @Test
    void onlyCommittedRecordsAreReadAndMarkersAreSteppedOver() throws Exception {
        String topic = kafka.newTopic(2);
        try (KafkaProducer<byte[], byte[]> producer = kafka.newProducer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            for (int n = 0; n < 4; n++) {
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(topic, n / 3, null, bytes("{\"n\":" + n + "}")))
                        .get();
                if (n % 2 == 0) {
                    producer.commitTransaction();
                } else {
                    producer.abortTransaction();
                }
            }
        }
        String script = "CREATE STREAM s () WITH (KAFKA, TOPIC='" + topic + "', %s); SELECT * FROM s;";

        try (TestJob live = TestJob.start(folder, script.formatted("GROUPID='markers'"))) {
            live.await("no lag is left", () -> kafka.committed("markers", topic).equals(Map.of(0, 6L, 1, 2L)));
            assertThat(live.drain().rows()).containsExactly("{\"n\":0}", "{\"n\":2}");
        }
        assertThat(TestJob.rowsOf(folder, script.formatted("STOP='end'"))).hasSize(2);
        assertThat(TestJob.rowsOf(folder, script.formatted("STOP='end', isolation.level='read_uncommitted'")))
                .hasSize(4);
    }

    @Test
    void latestSkipsWhatWasThereAndANewPartitionIsReadFromItsStart() throws Exception {
        String topic = kafka.newTopic(1);
        kafka.send(topic, 0, 1, null, "{\"n\":1}");
        try (TestJob job = TestJob.start(folder, """
                CREATE STREAM s () WITH (KAFKA, TOPIC='%s', START='latest', metadata.max.age.ms=200);
                SELECT * FROM s;
                """.formatted(topic))) {
            job.awaitListening("s");
            kafka.growTopic(topic, 2);
            try (KafkaProducer<byte[], byte[]> producer = kafka.newProducer(Map.of())) {
                producer.send(new ProducerRecord<>(topic, 1, null, bytes("{\"n\":2}")))
                        .get();
            }
            assertThat(job.awaitRows(1).drain().rows()).containsExactly("{\"n\":2}");
        }
    }

    @Test
    void aGroupGoesOnWhereItStoppedAndASecondCopyIsRefused() throws Exception {
        String topic = kafka.newTopic(2);
        String script = "CREATE STREAM s () WITH (KAFKA, TOPIC='" + topic + "', GROUPID='copies'); SELECT * FROM s;";
        kafka.send(topic, 0, 1, null, "{\"n\":1}");
        try (TestJob first = TestJob.start(folder, script)) {
            first.await("it commits", () -> kafka.committed("copies", topic).equals(Map.of(0, 1L, 1, 0L)));
            assertThatThrownBy(TestJob.start(folder, script)::finish)
                    .hasMessageContaining("is already being read in the group 'copies', by braid-s");
            kafka.send(topic, 1, 2, null, "{\"n\":2}");
            first.awaitRows(2).drain();
        }
        kafka.send(topic, 0, 3, null, "{\"n\":3}");
        try (TestJob second = TestJob.start(folder, script)) {
            assertThat(second.awaitRows(1).drain().rows()).containsExactly("{\"n\":3}");
        }
    }

    @Test
    void aJobThatStartsWhileItsGroupRebalancesWaitsToSeeWhoReadsItsTopic() throws Exception {
        String topic = kafka.newTopic(1);
        String script = "CREATE STREAM s () WITH (KAFKA, TOPIC='%1$s', STOP='end', GROUPID='%1$s'); SELECT * FROM s;";
        try (KafkaConsumer<byte[], byte[]> bystander = memberOf(topic, kafka.newTopic(1));
                KafkaConsumer<byte[], byte[]> newcomer = memberOf(topic, topic)) {
            pollUntil(() -> !bystander.assignment().isEmpty(), List.of(bystander));
            // The newcomer gets no partition until the bystander is polled again.
            pollUntil(() -> stateOf(topic) == GroupState.PREPARING_REBALANCE, List.of(newcomer));

            try (TestJob job = TestJob.start(folder, script.formatted(topic))) {
                Thread.sleep(1500);
                pollUntil(() -> stateOf(topic) == GroupState.STABLE, List.of(bystander, newcomer));

                assertThatThrownBy(job::finish).hasMessageContaining("is already being read in the group");
            }
        }
    }

    @Test
    void recordsDeletedBeforeAGroupReadThemAreWarnedOf() throws Exception {
        String topic = kafka.newTopic(1);
        String script =
                "CREATE STREAM s () WITH (KAFKA, TOPIC='" + topic + "', STOP='end', GROUPID='slow'); SELECT * FROM s;";
        kafka.send(topic, 0, 1, null, "{\"n\":0}");
        assertThat(TestJob.rowsOf(folder, script)).hasSize(1);
        for (int n = 1; n < 4; n++) {
            kafka.send(topic, 0, 1, null, "{\"n\":" + n + "}");
        }
        kafka.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(3)))
                .all()
                .get();

        TestJob job = TestJob.start(folder, script).finish();

        assertThat(job.rows()).containsExactly("{\"n\":3}");
        assertThat(job.warnings).contains("Offsets 1 to 2 of " + topic + "[0] were deleted before they were read.");
    }

    @Test
    void withIdleAnEmptyPartitionStallsNothingAndABacklogIsNotLate() throws Exception {
        String topic = kafka.newTopic(3);
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        long start = (System.currentTimeMillis() / 1000 - 100) * 1000;
        for (int n = 0; n < 30_000; n++) {
            records.add(new ProducerRecord<>(topic, n / 15_000, start + (n % 15_000) / 15, null, bytes("{}")));
        }
        kafka.send(records);
        try (TestJob job = TestJob.start(folder, """
                CREATE STREAM s () WITH (KAFKA, TOPIC='%s', WATERMARK='0s', IDLE='50ms', max.poll.records=50);
                SELECT count(*) AS n FROM s GROUP BY TumblingWindow(ss, 1);
                """.formatted(topic))) {
            assertThat(job.awaitRows(1).drain().rows()).containsExactly("{\"n\":30000}");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", KEY='id'", ", STOP='end'", ", KEY='id', STOP='end'", ", TIMESTAMP='at'"})
    void aTableIsLoadedFirstAndTombstonesDelete(String options) throws Exception {
        String topic = kafka.newTopic(2, Map.of("cleanup.policy", "compact"));
        kafka.send(topic, 0, 1, "1", "{\"id\":1,\"name\":\"old\",\"at\":1}");
        kafka.send(topic, 0, 0, "1", "{\"id\":1,\"name\":\"new\",\"at\":2}");
        kafka.send(topic, 1, 3, "2", "{\"id\":2,\"name\":\"gone\",\"at\":3}");
        kafka.send(topic, 1, 4, "2", null);
        Files.writeString(folder.resolve("s.jsonl"), "{\"id\":1}\n{\"id\":2}\n");

        assertThat(TestJob.rowsOf(folder, """
                CREATE TABLE t (id BIGINT, name STRING, at BIGINT) WITH (KAFKA, TOPIC='%s', GROUPID='unused'%s);
                SELECT s.id, t.name FROM 's.jsonl' s LEFT JOIN t ON s.id = t.id;
                """.formatted(topic, options)))
                .containsExactly("{\"id\":1,\"name\":\"new\"}", "{\"id\":2,\"name\":null}");
    }

    @Test
    void theSparseSideOfAJoinDoesNotRunAheadInABacklog() throws Exception {
        String dense = kafka.newTopic(1);
        String sparse = kafka.newTopic(1);
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        for (long time = 0; time < 20_000; time++) {
            records.add(new ProducerRecord<>(dense, 0, time, null, bytes("{\"id\":" + time + "}")));
            if (time % 10 == 0) {
                records.add(new ProducerRecord<>(sparse, 0, time, null, bytes("{\"id\":" + time + "}")));
            }
        }
        kafka.send(records);
        try (TestJob job = TestJob.start(folder, """
        CREATE STREAM a () WITH (KAFKA, TOPIC='%s', WATERMARK='0s');
        CREATE STREAM b () WITH (KAFKA, TOPIC='%s', WATERMARK='0s');
        CREATE SINK pairs WITH (PATH='pairs.jsonl');
        INSERT INTO pairs SELECT a.id FROM a JOIN b ON a.id = b.id WITHIN 1s;
        SELECT id AS a FROM a UNION ALL SELECT id AS b FROM b;
        """.formatted(dense, sparse))) {
            List<String> order = job.awaitRows(22_000).drain().rows();

            // Turns taken in rotation would have reached this within 4,000 rows.
            assertThat(order.indexOf("{\"a\":null,\"b\":15000}")).isBetween(13_000, 18_000);
            assertThat(Files.readAllLines(folder.resolve("pairs.jsonl"))).hasSize(2000);
        }
    }

    @Test
    void aTableFollowsChanges() throws Exception {
        String names = kafka.newTopic(1);
        String stream = kafka.newTopic(1);
        kafka.send(names, 0, 1, "a", "{\"name\":\"Ann\"}");
        kafka.send(stream, 0, 1, "a", "{}");
        try (TestJob job = TestJob.start(folder, """
                CREATE TABLE t () WITH (KAFKA, TOPIC='%s');
                CREATE STREAM s () WITH (KAFKA, TOPIC='%s');
                SELECT t.name FROM s LEFT JOIN t ON meta(s.key) = meta(t.key);
                """.formatted(names, stream))) {
            assertThat(job.awaitRows(1).rows()).containsExactly("{\"name\":\"Ann\"}");
            kafka.send(names, 0, 2, "a", null);
            job.await("the tombstone deletes", () -> {
                kafka.send(stream, 0, 1, "a", "{}");
                return job.rows().contains("{\"name\":null}");
            });
        }
    }

    @Test
    void aTombstoneMakesNothingLateWhereAFieldIsTheTime() throws Exception {
        String topic = kafka.newTopic(1);
        kafka.send(topic, 0, 900_000, "a", null);
        kafka.send(topic, 0, 900_001, "a", "{\"at\":1}");

        assertThat(TestJob.rowsOf(folder, """
                CREATE STREAM s () WITH (KAFKA, TOPIC='%s', STOP='end', TIMESTAMP='at', WATERMARK='0s', LATE='reject');
                SELECT at, meta(tombstone) AS gone FROM s;
                """.formatted(topic)))
                .containsExactly("{\"at\":null,\"gone\":true}", "{\"at\":1,\"gone\":false}");
    }

    private KafkaConsumer<byte[], byte[]> memberOf(String group, String topic) {
        KafkaConsumer<byte[], byte[]> member = new KafkaConsumer<>(
                Map.of("bootstrap.servers", kafka.address(), "group.id", group, "heartbeat.interval.ms", 100),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
        member.subscribe(List.of(topic));
        return member;
    }

    private static void pollUntil(Callable<Boolean> isDone, List<KafkaConsumer<byte[], byte[]>> members)
            throws Exception {
        while (!isDone.call()) {
            members.forEach(member -> member.poll(Duration.ofMillis(20)));
        }
    }

    private GroupState stateOf(String group) throws InterruptedException, ExecutionException {
        return kafka.admin()
                .describeConsumerGroups(List.of(group))
                .all()
                .get()
                .get(group)
                .groupState();
    }
}
