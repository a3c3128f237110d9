package dev.braid.internal.flink.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.tally.TallyJson;
import dev.braid.internal.kafka.KafkaBroker;
import dev.braid.internal.runtime.remote.ClusterSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An outer interval join from topic to topic, on separate processes, must give the embedded engine's rows and tally. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StandaloneClusterIT {
    private static final int PARTITIONS = 3;
    private static final int RECORDS_PER_TOPIC_AND_WAVE = 2000;
    private static final String SCRIPT = """
     CREATE STREAM a () WITH (TYPE="kafka", BROKERS="%s", TOPIC="%s", TIMESTAMP="ts", WATERMARK="10ms");
     CREATE STREAM b () WITH (TYPE="kafka", BROKERS="%1$s", TOPIC="%s", TIMESTAMP="ts", WATERMARK="10ms");
     CREATE SINK pairs WITH (TYPE="kafka", BROKERS="%1$s", TOPIC="%s");
     INSERT INTO pairs SELECT a.id AS one, b.id AS other FROM a FULL JOIN b ON a.k = b.k WITHIN 100ms;
     """;

    private final KafkaBroker kafka = KafkaBroker.shared();
    private final Waves waves = new Waves(kafka, PARTITIONS, RECORDS_PER_TOPIC_AND_WAVE);
    private final String output = kafka.newTopic(PARTITIONS);
    private StandaloneCluster cluster;

    @TempDir
    Path folder;

    @BeforeEach
    void startCluster() throws Exception {
        cluster = StandaloneCluster.shared();
    }

    @Test
    void survivesTheLossOfATaskManager() throws Exception {
        waves.send();
        try (LiveScript job = submit(3)) {
            job.awaitUntil(
                    "a checkpoint has committed rows", () -> !kafka.read(output).isEmpty());
            waves.send();
            cluster.killTaskManager(cluster.taskManagerOf("sink pairs"));
            waves.send();
            job.awaitRead(waves.sent());

            assertThat(cluster.restores()).isPositive();
            job.awaitUntil(
                    "Flink's metrics have the tally",
                    () -> cluster.metric("tally", "braid.step.join_1.input.a.in")
                            .equals(String.valueOf(waves.wellFormedInEach())));
            assertSameAsEmbedded(job.drain());
        }
    }

    @Test
    void resumesFromASavepointAtAnotherParallelism() throws Exception {
        waves.send();
        try (LiveScript job = submit(2)) {
            job.awaitRead(waves.sent());
            assertThat(job.suspend().steps().get(0).inputs().get("a").of(Outcome.PENDING))
                    .isPositive();
        }
        waves.send();
        try (LiveScript job = submit(3)) {
            job.awaitRead(waves.sent());
            assertSameAsEmbedded(job.drain());
        }
    }

    private LiveScript submit(int parallelism) {
        Map<String, String> options = Map.of("state.backend.type", "rocksdb");
        return script(output)
                .submit(new ClusterSettings(
                        cluster.address(),
                        parallelism,
                        folder.resolve("state").toString(),
                        Duration.ofMillis(500),
                        options));
    }

    private LiveScript script(String topic) {
        return new LiveScript(SCRIPT.formatted(kafka.address(), waves.left, waves.right, topic), folder);
    }

    private void assertSameAsEmbedded(Tally tally) throws Exception {
        String expectedOutput = kafka.newTopic(1);
        try (LiveScript embedded = script(expectedOutput)) {
            Tally expected = embedded.embedded(waves.sent());
            Account joined = expected.steps().get(0).inputs().get("a");
            assertThat(List.of(Outcome.MATCHED, Outcome.UNMATCHED, Outcome.LATE, Outcome.NO_KEY))
                    .allMatch(outcome -> joined.of(outcome) > 0);
            assertThat(rowsOf(output)).isEqualTo(rowsOf(expectedOutput));
            assertThat(TallyJson.of(tally)).isEqualTo(TallyJson.of(expected));
        }
    }

    private List<String> rowsOf(String topic) {
        return kafka.readSettled(topic).stream()
                .map(record -> KafkaBroker.text(record.value()))
                .sorted()
                .toList();
    }
}
