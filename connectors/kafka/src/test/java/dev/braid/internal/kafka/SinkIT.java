package dev.braid.internal.kafka;

import static dev.braid.internal.kafka.KafkaBroker.bytes;
import static dev.braid.internal.kafka.KafkaBroker.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.StringValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(90)
class SinkIT {
    private final KafkaBroker kafka = KafkaBroker.shared();

    @TempDir
    Path folder;

    @Test
    void keyHeadersTimestampAndTombstonesSurviveAFilterSplitAndMerge() throws Exception {
        String old = kafka.newTopic(1);
        String fresh = kafka.newTopic(1);
        String merged = kafka.newTopic(1);
        String rest = kafka.newTopic(1);
        List<Header> headers = List.of(new RecordHeader("h", bytes("1")), new RecordHeader("h", null));
        kafka.send(List.of(new ProducerRecord<>(old, 0, 10L, bytes("a"), bytes("{\"kind\":\"p\",\"v\":10}"), headers)));
        kafka.send(old, 0, 11, null, "{\"kind\":\"t\",\"v\":1}");
        kafka.send(old, 0, 12, "a", null);
        kafka.send(fresh, 0, 13, "b", "{\"v\":2}");
        kafka.send(fresh, 0, 14, "b", null);

        TestJob.start(folder, """
                CREATE STREAM old () WITH (KAFKA, TOPIC='%s', STOP='end');
                CREATE STREAM fresh () WITH (KAFKA, TOPIC='%s', STOP='end');
                CREATE SINK merged WITH (KAFKA, TOPIC='%s');
                CREATE SINK rest WITH (KAFKA, TOPIC='%s');
                CREATE VIEW doubled AS SELECT kind, v * 2 AS v FROM old;
                INSERT INTO merged SELECT v FROM doubled WHERE kind = 'p' OR meta(tombstone) UNION ALL SELECT * FROM fresh;
                INSERT INTO rest SELECT * FROM old WHERE kind <> 'p';
                """.formatted(old, fresh, merged, rest)).finish();

        assertThat(shown(merged))
                .containsExactlyInAnyOrder(
                        "10 a {\"v\":20} [h=1, h=null]", "12 a null []", "13 b {\"v\":2} []", "14 b null []");
        assertThat(shown(rest)).containsExactly("11 null {\"kind\":\"t\",\"v\":1} []");
    }

    @Test
    void binaryRecordsAreCopiedExactlyAndEachKeyKeepsItsOrder() throws Exception {
        String in = kafka.newTopic(3);
        String out = kafka.newTopic(3);
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        Random random = new Random(11);
        for (int n = 0; n < 60_000; n++) {
            byte[] value = new byte[random.nextInt(200)];
            random.nextBytes(value);
            byte[] key = {(byte) 0xFF, (byte) random.nextInt(50)};
            records.add(new ProducerRecord<>(in, null, (long) random.nextInt(9999), key, n % 100 == 0 ? null : value));
        }
        kafka.send(records);

        TestJob.start(folder, """
                CREATE STREAM s () WITH (KAFKA, TOPIC='%s', STOP='end', FORMAT='binary');
                CREATE SINK out WITH (KAFKA, TOPIC='%s', FORMAT='binary');
                INSERT INTO out SELECT * FROM s;
                """.formatted(in, out)).finish();

        Function<ConsumerRecord<byte[], byte[]>, String> exactly = record -> record.partition() + " "
                + record.timestamp() + Arrays.toString(record.key()) + Arrays.toString(record.value());
        assertThat(kafka.read(out).stream().map(exactly).toList())
                .isEqualTo(kafka.read(in).stream().map(exactly).toList());
    }

    @Test
    void templatesGiveTheKeyAndHeadersAndCarryChoosesWhatIsKept() throws Exception {
        String in = kafka.newTopic(1);
        String out = kafka.newTopic(1);
        List<Header> headers = List.of(new RecordHeader("kept", bytes("1")), new RecordHeader("line", bytes("old")));
        kafka.send(List.of(new ProducerRecord<>(in, 0, 10L, bytes("a"), null, headers)));

        TestJob.start(folder, """
                CREATE STREAM s () WITH (KAFKA, TOPIC='%s', STOP='end');
                CREATE SINK out WITH (KAFKA, TOPIC='%s', KEY='k-{{.id}}', HEADERS='{"line": "{{.id}}"}', CARRY='headers, timestamp');
                INSERT INTO out SELECT meta(key) AS id FROM s;
                """.formatted(in, out)).finish();

        assertThat(shown(out)).containsExactly("10 k-a {\"id\":\"a\"} [kept=1, line=a]");
    }

    @Test
    void aRecordThatTheTopicRefusesFailsAlone() throws Exception {
        String out = kafka.newTopic(1, Map.of("cleanup.policy", "compact", "max.message.bytes", "2000"));
        String in = kafka.newTopic(1);
        kafka.send(in, 0, 1, "a", "{\"n\":1}");
        kafka.send(in, 0, 2, null, "{\"n\":2}");
        kafka.send(in, 0, 3, "c", "{\"n\":3,\"text\":\"" + "x".repeat(3000) + "\"}");
        kafka.send(in, 0, 4, "d", "{\"n\":4}");

        TestJob job = TestJob.start(folder, """
                CREATE STREAM s () WITH (KAFKA, TOPIC='%s', STOP='end');
                CREATE SINK out WITH (KAFKA, TOPIC='%s');
                INSERT INTO out SELECT * FROM s;
                """.formatted(in, out)).finish();

        assertThat(shown(out)).containsExactly("1 a {\"n\":1} []", "4 d {\"n\":4} []");
        assertThat(job.rejects()).hasSize(2).allMatch(line -> line.contains("failed"));
        assertThat(job.rejects().get(0)).contains("it has no key", in + "[0]:1");
        assertThat(job.rejects().get(1)).contains("larger than the 2000 bytes", in + "[0]:2");
    }

    @Test
    void aRecordThatTheProducerRefusesIsSetAsideWhole() throws Exception {
        String out = kafka.newTopic(1);
        String large = "{\"text\":\"" + "x".repeat(40_000) + "\"}";
        Files.writeString(folder.resolve("s.jsonl"), "{\"n\":1}\n" + large + "\n{\"n\":3}\n");

        TestJob job = TestJob.start(folder, """
        CREATE SINK out WITH (KAFKA, TOPIC='%s', max.request.size=1000);
        INSERT INTO out SELECT * FROM 's.jsonl';
        """.formatted(out)).finish();

        assertThat(kafka.read(out)).hasSize(2);
        assertThat(job.rejects()).singleElement().asString().contains("Kafka refused it", "s.jsonl:2", large);
    }

    @Test
    void everyRowOfABatchThatTheProducerRefusesIsSetAside() throws Exception {
        String out = kafka.newTopic(1);
        String large = "{\"text\":\"" + "x".repeat(2000) + "\"}";
        Files.writeString(folder.resolve("s.jsonl"), "{\"n\":1}\n{\"n\":2}\n{\"n\":3}\n" + large + "\n");

        TestJob job = TestJob.start(folder, """
        CREATE SINK out WITH (KAFKA, TOPIC='%s', BATCHSIZE=2, max.request.size=1000);
        INSERT INTO out SELECT * FROM 's.jsonl';
        """.formatted(out)).finish();

        assertThat(kafka.read(out)).hasSize(1);
        assertThat(job.rejects()).hasSize(2);
        assertThat(job.rejects().get(0)).contains("s.jsonl:3", "{\"n\":3}");
        assertThat(job.rejects().get(1)).contains("s.jsonl:4", large);
    }

    @Test
    void aTemplateNeverCreatesATopic() throws Exception {
        kafka.createTopic("line-a", 1, Map.of());
        Files.writeString(folder.resolve("s.jsonl"), "{\"line\":\"b\"}\n{\"line\":\"a\"}\n{\"line\":\"no way\"}\n");

        TestJob job = TestJob.start(folder, """
                CREATE SINK out WITH (KAFKA, TOPIC='line-{{.line}}');
                INSERT INTO out SELECT * FROM 's.jsonl';
                """).finish();

        assertThat(kafka.read("line-a")).hasSize(1);
        assertThat(job.rejects()).hasSize(2).allMatch(line -> line.contains("there is no topic"));
        assertThat(kafka.admin().listTopics().names().get()).doesNotContain("line-b");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRuleCarriesThemToo(boolean single) throws Exception {
        String in = kafka.newTopic(1);
        String out = kafka.newTopic(1);
        kafka.send(List.of(new ProducerRecord<>(
                in, 0, 10L, bytes("a"), bytes("{\"v\":2}"), List.of(new RecordHeader("h", bytes("1"))))));
        kafka.send(in, 0, 11, "b", "{\"v\":0}");
        kafka.send(in, 0, 12, "a", null);

        TestJob.startRule(
                        folder,
                        "CREATE STREAM s () WITH (TYPE='kafka', DATASOURCE='" + in + "', STOP='end')",
                        "SELECT v FROM s WHERE v > 1 OR meta(tombstone)",
                        "\"topic\": \"" + out
                                + "\", \"requiredACKs\": 1, \"linger.ms\": 1, \"omitIfEmpty\": true, \"sendSingle\": "
                                + single,
                        "\"isEventTime\": " + single)
                .finish();

        assertThat(shown(out))
                .containsExactly(single ? "10 a {\"v\":2} [h=1]" : "10 a [{\"v\":2}] [h=1]", "12 a null []");
    }

    @Test
    void protobufValuesKeepTheirTombstones() throws Exception {
        FileDescriptorSet set = FileDescriptorSet.newBuilder()
                .addFile(StringValue.getDescriptor().getFile().toProto())
                .build();
        Files.write(folder.resolve("all.desc"), set.toByteArray());
        String in = kafka.newTopic(1);
        String out = kafka.newTopic(1);
        kafka.send(List.of(
                new ProducerRecord<>(in, bytes("a"), StringValue.of("low").toByteArray())));
        kafka.send(in, 0, 2, "a", "");
        kafka.send(in, 0, 3, "a", null);

        TestJob.start(folder, """
        CREATE STREAM s () WITH (KAFKA, TOPIC='%s', STOP='end', FORMAT='protobuf', SCHEMA='all.desc#StringValue');
        CREATE SINK out WITH (KAFKA, TOPIC='%s', FORMAT='protobuf', SCHEMA='all.desc#StringValue');
        INSERT INTO out SELECT upper(value) AS value FROM s;
        """.formatted(in, out)).finish();

        assertThat(kafka.read(out))
                .extracting(ConsumerRecord::value)
                .containsExactly(StringValue.of("LOW").toByteArray(), new byte[0], null);
    }

    private List<String> shown(String topic) {
        return kafka.read(topic).stream()
                .map(record -> record.timestamp() + " " + text(record.key()) + " " + text(record.value()) + " "
                        + Stream.of(record.headers().toArray())
                                .map(header -> header.key() + "=" + text(header.value()))
                                .toList())
                .toList();
    }
}
