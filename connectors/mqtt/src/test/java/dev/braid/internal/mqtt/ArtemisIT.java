package dev.braid.internal.mqtt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Layout;
import dev.braid.connector.PolledReader;
import dev.braid.connector.Selection;
import dev.braid.connector.SinkWriter;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.internal.formats.testing.MemoryOutput;
import dev.braid.internal.formats.testing.TestEnvironment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArtemisIT extends BrokerSuite {
    @Override
    TestBroker newBroker(Path home) {
        return new Artemis(home);
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.1.1", "5"})
    void aRefusedSubscriptionStopsTheJob(String version) {
        assertThatThrownBy(start(version, "TOPIC='forbidden/#'")::finish)
                .hasMessageContainingAll(broker.address(), "refused the subscription to 'forbidden/#'");
    }

    @Test
    void aRefusedMessageFailsItsRowAlone() {
        Endpoint endpoint = TestEnvironment.endpoint(
                "o",
                folder,
                "SERVER",
                broker.address(),
                "USERNAME",
                TestBroker.USER,
                "PASSWORD",
                TestBroker.PASSWORD,
                "PROTOCOLVERSION",
                "5",
                "QOS",
                "1",
                "TOPIC",
                "{{.to}}");
        try (SinkWriter writer = MqttSink.open(endpoint, new TestEnvironment()).start(List.of(new Layout.Document()))) {
            MemoryOutput.writeDocuments(writer, 0, "{\"to\":\"forbidden\"}", "{\"to\":\"relay\"}");
            writer.finish();

            assertThat(MemoryOutput.failures(writer))
                    .containsExactly("{\"to\":\"forbidden\"}: the broker did not take the message (not authorized)");
        }
    }

    @Test
    void manySourcesShareAFewThreads() throws InterruptedException {
        List<SourceReader> readers = new ArrayList<>();
        try {
            for (int count = 0; count < 20; count++) {
                Source source = new TestJob(folder, query("5", "TOPIC='many'")).source("s");
                readers.add(source.read(new Selection(List.of(), true)));
                Await.until("it listens", source::isListening);
            }

            assertThat(readers).allMatch(PolledReader.class::isInstance);
            assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> thread.getName().startsWith("braid-mqtt"))
                    .hasSizeBetween(1, 19);
        } finally {
            readers.forEach(SourceReader::close);
        }
    }
}
