package dev.braid.internal.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Duration;
import com.google.protobuf.DurationProto;
import dev.braid.connector.Commons;
import dev.braid.connector.Endpoint;
import dev.braid.internal.formats.message.MessageFormat;
import dev.braid.internal.formats.testing.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptTableTest {
    private final Lane lane = Topics.of(new Commons()).openLane("w", TopicFilter.of("t"), "", "");

    @TempDir
    Path folder;

    @Test
    void eachRecordOfAJsonArrayIsKeptByItsOwnKey() {
        KeptTable table = table(Map.of(), "id");

        publish(table, "[{\"id\":1,\"v\":1},{\"ID\":2,\"v\":2},7]".getBytes(UTF_8));
        publish(table, "{\"id\":\"1\",\"v\":3}".getBytes(UTF_8));

        assertThat(payloads(table))
                .map(payload -> new String(payload, UTF_8))
                .containsExactly("{\"ID\":2,\"v\":2}", "{\"id\":\"1\",\"v\":3}");
    }

    @Test
    void protobufMessagesAreKeptByTheirKeys() throws IOException {
        FileDescriptorSet schema = FileDescriptorSet.newBuilder()
                .addFile(DurationProto.getDescriptor().toProto())
                .build();
        Files.write(folder.resolve("span.desc"), schema.toByteArray());
        KeptTable table = table(Map.of("FORMAT", "protobuf", "SCHEMA", "span.desc#Duration"), "seconds");

        publish(table, span(1, 10));
        publish(table, span(2, 20));
        publish(table, span(1, 30));

        assertThat(payloads(table)).containsExactly(span(2, 20), span(1, 30));
    }

    private KeptTable table(Map<String, String> properties, String key) {
        Endpoint endpoint = new Endpoint("r", "memory", properties, folder);
        return new KeptTable(TopicFilter.of("t"), MessageFormat.of(endpoint, new TestEnvironment()), key);
    }

    private void publish(KeptTable table, byte[] payload) {
        Event.Published event = new Event.Published(lane, 1, EventDecoder.message(payload, "t", null), false);
        assertThat(table.apply(event, "t")).isTrue();
    }

    private static List<byte[]> payloads(KeptTable table) {
        return table.contents().stream()
                .filter(Event.Published.class::isInstance)
                .map(event -> ((Event.Published) event).message().payload())
                .toList();
    }

    private static byte[] span(long seconds, int nanos) {
        return Duration.newBuilder().setSeconds(seconds).setNanos(nanos).build().toByteArray();
    }
}
