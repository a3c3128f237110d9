package dev.braid.internal.flink.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.tally.TallyJson;
import dev.braid.internal.kafka.KafkaBroker;
import dev.braid.internal.runtime.remote.ClusterSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every kind of step that keeps something must come through savepoints, other parallelisms and other backends. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RescalingIT {
    private static final int PARTITIONS = 3;
    private static final int RECORDS_PER_TOPIC_AND_WAVE = 600;
    private static final String SCRIPT = """
      CREATE STREAM a () WITH (TYPE="kafka", BROKERS="%s", TOPIC="%s", TIMESTAMP="ts", WATERMARK="10ms");
      CREATE STREAM b () WITH (TYPE="kafka", BROKERS="%1$s", TOPIC="%s", TIMESTAMP="ts", WATERMARK="10ms");
      CREATE TABLE names () WITH (DATASOURCE="names.csv");
      CREATE SINK rows_out WITH (TYPE="file", PATH="%s");
      INSERT INTO rows_out SELECT a.id AS latest, b.id FROM a ASOF LEFT JOIN b ON a.k = b.k AND a.ts >= b.ts;
      INSERT INTO rows_out SELECT a.id AS windowed, b.id FROM a JOIN b ON a.k = b.k GROUP BY TumblingWindow(ms, 70);
      INSERT INTO rows_out SELECT id AS named, name FROM a LEFT JOIN names ON a.k = names.k;
      INSERT INTO rows_out SELECT k, count(*) AS hopping, sum(id) AS total FROM a GROUP BY HoppingWindow(ms, 900, 300), k;
      INSERT INTO rows_out SELECT count(*) AS session FROM b GROUP BY SessionWindow(ms, 500, 3);
      INSERT INTO rows_out SELECT id, lag(id) OVER (PARTITION BY k) AS before FROM b;
      INSERT INTO rows_out SELECT * FROM RECONCILE(a KEY (id), b KEY (id) COMPARE (k) WITHIN 200ms);
      """;

    private final KafkaBroker kafka = KafkaBroker.shared();
    private final Waves waves = new Waves(kafka, PARTITIONS, RECORDS_PER_TOPIC_AND_WAVE);

    @TempDir
    Path folder;

    @Test
    void givesTheEmbeddedEnginesRowsAndTally() throws Exception {
        Files.write(
                folder.resolve("names.csv"),
                Stream.concat(Stream.of("k,name"), IntStream.range(0, 100).mapToObj(key -> key + ",n" + key))
                        .toList());
        try (LiveScript job = readAnotherWave(2, "hashmap")) {
            job.suspend();
        }
        try (LiveScript job = readAnotherWave(3, "rocksdb")) {
            job.suspend();
        }
        try (LiveScript job = readAnotherWave(1, "hashmap");
                LiveScript embedded = script("expected.jsonl")) {
            Tally tally = job.drain();
            Tally expected = embedded.embedded(waves.sent());

            assertThat(expected.steps()).allMatch(step -> step.out() > 0);
            assertThat(sortedLines("out.jsonl")).isEqualTo(sortedLines("expected.jsonl"));
            assertThat(TallyJson.of(tally)).isEqualTo(TallyJson.of(expected));
        }
    }

    private LiveScript readAnotherWave(int parallelism, String backend) throws Exception {
        waves.send();
        LiveScript job = script("out.jsonl")
                .submit(new ClusterSettings(
                        null,
                        parallelism,
                        folder.resolve("state").toString(),
                        Duration.ofSeconds(1),
                        Map.of("state.backend.type", backend)));
        job.awaitRead(waves.sent());
        return job;
    }

    private LiveScript script(String output) {
        return new LiveScript(SCRIPT.formatted(kafka.address(), waves.left, waves.right, output), folder);
    }

    private List<String> sortedLines(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file)).stream().sorted().toList();
    }
}
