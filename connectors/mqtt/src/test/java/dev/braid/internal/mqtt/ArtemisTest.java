package dev.braid.internal.mqtt;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArtemisTest extends BrokerSuite {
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
    void aRefusedMessageStopsTheJob() throws IOException {
        assertThatThrownBy(write("5", "TOPIC='forbidden', QOS=1", numbers(0, 3))::finish)
                .hasMessageContainingAll(broker.address(), "did not accept a message", "not authorized");
    }
}
