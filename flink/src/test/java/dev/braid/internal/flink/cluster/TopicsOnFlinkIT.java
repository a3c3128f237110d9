package dev.braid.internal.flink.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.kafka.KafkaBroker;
import dev.braid.internal.runtime.remote.ClusterSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only live sources do, with each partition on a task of its own. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TopicsOnFlinkIT {
    private final KafkaBroker kafka = KafkaBroker.shared();

    @TempDir
    Path folder;

    @Test
    void anIdlePartitionLetsAWindowCloseAndANewOneIsFound() throws Exception {
        String topic = kafka.newTopic(2);
        kafka.send(topic, 0, 1_000, null, "{}");
        kafka.send(topic, 0, 1_500, null, "{}");
        try (LiveScript job = start("""
      CREATE STREAM s () WITH (TYPE="kafka", BROKERS="%s", TOPIC="%s", WATERMARK="0s", IDLE="200ms");
      SELECT count(*) AS n FROM s GROUP BY TumblingWindow(ss, 2);
      """.formatted(kafka.address(), topic))) {
            assertThat(job.awaitPrinted(1)).containsExactly("{\"n\":2}");

            kafka.growTopic(topic, 3);
            kafka.send(topic, 2, 9_000_000, null, "{}");
            job.awaitRead(3);
            job.drain();
            assertThat(job.printed()).containsExactly("{\"n\":2}", "{\"n\":1}");
        }
    }

    @Test
    void aStreamWaitsForATableAndThenMeetsItsChanges() throws Exception {
        String names = kafka.newTopic(2);
        String orders = kafka.newTopic(2);
        kafka.send(orders, 0, 1, null, "{\"id\":1,\"k\":\"a\"}");
        kafka.send(orders, 1, 1, null, "{\"id\":2,\"k\":\"b\"}");
        kafka.send(names, 0, 1, "a", "{\"k\":\"a\",\"name\":\"Ann\"}");
        kafka.send(names, 1, 1, "b", "{\"k\":\"b\",\"name\":\"Bo\"}");
        try (LiveScript job = start("""
      CREATE TABLE names () WITH (TYPE="kafka", BROKERS="%s", TOPIC="%s");
      CREATE STREAM orders () WITH (TYPE="kafka", BROKERS="%1$s", TOPIC="%s", GROUPID="orders-on-flink");
      SELECT id, name FROM orders LEFT JOIN names ON orders.k = names.k;
      """.formatted(kafka.address(), names, orders))) {
            assertThat(job.awaitPrinted(2))
                    .containsExactlyInAnyOrder("{\"id\":1,\"name\":\"Ann\"}", "{\"id\":2,\"name\":\"Bo\"}");

            kafka.send(names, 0, 2, "a", "{\"k\":\"a\",\"name\":\"Anna\"}");
            kafka.send(names, 1, 2, "b", null);
            job.awaitUntil("both old names have left the join", () -> job.settled("join_1", "names") == 2);
            kafka.send(orders, 1, 3, null, "{\"id\":3,\"k\":\"a\"}");
            kafka.send(orders, 1, 3, null, "{\"id\":4,\"k\":\"b\"}");

            assertThat(job.awaitPrinted(4).subList(2, 4))
                    .containsExactlyInAnyOrder("{\"id\":3,\"name\":\"Anna\"}", "{\"id\":4,\"name\":null}");
            job.awaitUntil(
                    "the group has the offsets",
                    () -> kafka.committed("orders-on-flink", orders).equals(Map.of(0, 1L, 1, 3L)));
            job.drain();
        }
    }

    private LiveScript start(String script) {
        return new LiveScript(script, folder)
                .submit(new ClusterSettings(
                        null, 2, folder.resolve("state").toString(), Duration.ofMillis(200), Map.of()));
    }
}
