package dev.braid.internal.kafka;

import static dev.braid.internal.kafka.KafkaBroker.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs with state that copy one topic to another. The command's KillKafkaIT kills such a job. */
@Timeout(120)
class ResumingIT {
    private static final Duration ONLY_AT_A_STOP = Duration.ofHours(1);
    private static final Duration OFTEN = Duration.ofMillis(20);

    private final KafkaBroker kafka = KafkaBroker.shared();
    private final String in = kafka.newTopic(1);
    private final String out = kafka.newTopic(1);

    @TempDir
    Path folder;

    @Test
    void neitherTheGroupNorTheOutputRunsAheadOfACheckpoint(@TempDir Path elsewhere) throws Exception {
        send("1", "2");
        try (TestJob job = copy(ONLY_AT_A_STOP, ", GROUPID='" + in + "'", "").awaitRead(2);
                TestJob stateless = TestJob.start(
                        elsewhere,
                        "CREATE STREAM s () WITH (KAFKA, TOPIC='%s', GROUPID='%s'); SELECT * FROM s"
                                .formatted(in, out))) {
            stateless.await(
                    "a later job has committed", () -> kafka.committed(out, in).equals(Map.of(0, 2L)));
            assertThat(kafka.committed(in, in)).doesNotContainValue(2L);
            assertThat(written()).isEmpty();

            job.suspend();
            assertThat(kafka.committed(in, in)).isEqualTo(Map.of(0, 2L));
            assertThat(written()).containsExactly("1", "2");
        }
    }

    @Test
    void recordsDeletedDuringAStopAreNamedAndAnotherTopicIsRefused() throws Exception {
        send("1");
        copy(OFTEN, "", "").awaitRead(1).suspend();
        send("2", "3", "4");
        kafka.admin()
                .deleteRecords(Map.of(new TopicPartition(in, 0), RecordsToDelete.beforeOffset(3)))
                .all()
                .get();

        assertThat(copy(OFTEN, "", "").awaitRead(2).suspend().warnings)
                .containsExactly("Offsets 1 to 2 of " + in + "[0] were deleted before they were read.");
        assertThat(written()).containsExactly("1", "4");

        kafka.admin().deleteTopics(List.of(in)).all().get();
        kafka.createTopic(in, 1, Map.of());
        assertThatThrownBy(() -> copy(OFTEN, "", "").finish()).hasMessageContaining("has been made anew");
    }

    @Test
    void anOldCopyOfTheStateIsRefused(@TempDir Path backup) throws Exception {
        send("1");
        copy(OFTEN, "", "").awaitRead(1).suspend();
        try (Stream<Path> files = Files.walk(folder).skip(1)) {
            for (Path file : files.toList()) {
                Files.copy(file, backup.resolve(folder.relativize(file)));
            }
        }
        send("2");
        copy(OFTEN, "", "").awaitRead(2).suspend();

        folder = backup;
        assertThatThrownBy(() -> copy(OFTEN, "", "").finish()).hasMessageContaining("would write some twice");
        assertThat(written()).containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"exactly_once", "at_least_once"})
    void aRecordThatOnlyTheBrokerRefusesCostsNoOther(String guarantee) throws Exception {
        send("1");
        try (TestJob job = copy(OFTEN, "", ", GUARANTEE='" + guarantee + "'")) {
            job.await("it has learnt the topic's rules", () -> !written().isEmpty());
            ConfigEntry smaller = new ConfigEntry("max.message.bytes", "300000");
            kafka.admin()
                    .incrementalAlterConfigs(Map.of(
                            new ConfigResource(ConfigResource.Type.TOPIC, out),
                            List.of(new AlterConfigOp(smaller, AlterConfigOp.OpType.SET))))
                    .all()
                    .get();
            job.await(
                    "the broker has the new rule",
                    () -> kafka.setting(out, smaller.name()).equals(smaller.value()));
            // A record of a few bytes would fit into the large one's batch, which the client then splits without end.
            String last = "4".repeat(200);
            send("2", "\"" + "x".repeat(400_000) + "\"", last);

            job.awaitRead(4).suspend();
            assertThat(written()).containsExactly("1", "2", last);
            assertThat(job.rejects()).singleElement().asString().contains("Kafka refused it");
            assertThat(job.tally().sinks()).containsEntry("copy", 3L);
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "braid.long", matches = "true", disabledReason = "it waits out time-outs")
    void rowsOutlastAStopDuringAnOutage() throws Exception {
        String script = """
                CREATE STREAM s () WITH (DATASOURCE='rows.jsonl', FOLLOW=true);
                CREATE SINK copy WITH (KAFKA, TOPIC='%s');
                INSERT INTO copy SELECT n FROM s;
                """.formatted(out);
        Path rows = Files.writeString(folder.resolve("rows.jsonl"), "{\"n\":1}\n");
        try (TestJob job = TestJob.resume(folder, OFTEN, script)) {
            job.await("a row is written", () -> !written().isEmpty());
            kafka.stop();
            try {
                Files.writeString(rows, "{\"n\":2}\n", StandardOpenOption.APPEND);
                assertThat(job.troubles.take()).contains("'copy' cannot write");
            } finally {
                kafka.start();
            }
            job.await("it has caught up", () -> written().size() == 2);
            kafka.stop();
            try {
                Files.writeString(rows, "{\"n\":3}\n", StandardOpenOption.APPEND);
                assertThat(job.awaitRead(3).suspend().warnings).anyMatch(text -> text.contains("next run writes"));
            } finally {
                kafka.start();
            }
        }
        TestJob.resume(folder, OFTEN, script).awaitRead(3).suspend();
        assertThat(written()).containsExactly("1", "2", "3");
    }

    private TestJob copy(Duration interval, String moreOfSource, String moreOfSink) {
        return TestJob.resume(folder, interval, """
                CREATE STREAM s () WITH (KAFKA, TOPIC='%s'%s);
                CREATE SINK copy WITH (KAFKA, TOPIC='%s'%s);
                INSERT INTO copy SELECT n FROM s;
                """.formatted(in, moreOfSource, out, moreOfSink));
    }

    private void send(String... values) {
        for (String value : values) {
            kafka.send(in, 0, 1000, null, "{\"n\":" + value + "}");
        }
    }

    private List<String> written() {
        return kafka.readSettled(out).stream()
                .map(record -> text(record.value()).replaceAll("\\{\"n\":|}", ""))
                .toList();
    }
}
