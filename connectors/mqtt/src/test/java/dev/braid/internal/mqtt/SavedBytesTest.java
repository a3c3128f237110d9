package dev.braid.internal.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Endpoint;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.internal.formats.testing.TestRecovery;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What 0.1.0 left in state folders and at brokers. Every later build must find it, so it is never recorded again. */
class SavedBytesTest {
    /** Seven messages have been taken with no journal, in a session that is subscribed to plant/+/temp. */
    private static final String BOOKMARK = "020110000218706c616e742f2b2f74656d70";

    @TempDir
    Path folder;

    @Test
    void aSourceKnowsWhatItsSessionWasSubscribedTo() {
        MqttSource source = (MqttSource) MqttSource.open(endpoint(), new TestEnvironment());
        TestRecovery recovery = new TestRecovery(folder, HexFormat.of().parseHex(BOOKMARK));
        recovery.wantsJournal = false;

        source.recover(recovery);

        assertThat(source.note()).asString(UTF_8).isEqualTo("plant/+/temp");
        assertThat(HexFormat.of().formatHex(source.bookmark())).isEqualTo(BOOKMARK);
    }

    /** An entry of a journal has only their values, in this order. */
    @Test
    void aMessageHasTheMetadataThatJournalsKeep() {
        assertThat(MqttSource.open(endpoint(), new TestEnvironment()).metadata())
                .containsExactly("topic", "qos", "messageId");
    }

    /** Under another id, it would miss what the broker has kept for it. */
    @Test
    void aSourceFindsItsSessionUnderTheSameId() {
        Broker client = Broker.of(endpoint(), new TestEnvironment()).forSource("job", "s");

        assertThat(client.clientId()).isEqualTo("braid7788b70a0d03362a97");
    }

    private Endpoint endpoint() {
        return TestEnvironment.endpoint("s", folder, "TOPIC", "plant/#");
    }
}
