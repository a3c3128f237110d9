package dev.braid.internal.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt5.Mqtt5BlockingClient;
import com.hivemq.client.mqtt.mqtt5.Mqtt5Client;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;

/** A broker on a loopback port of its own, with one user. */
interface TestBroker {
    String USER = "plant";
    String PASSWORD = "s3cr3t/p@ss";

    int port();

    void start() throws Exception;

    void stop() throws Exception;

    static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    default String address() {
        return "tcp://127.0.0.1:" + port();
    }

    /** The properties that connect to it. */
    default String properties(String version) {
        return "type='mqtt', server='%s', protocolVersion='%s', username='%s', password='%s'"
                .formatted(address(), version, USER, PASSWORD);
    }

    /** A connected client that owes nothing to the connector. */
    default Mqtt5BlockingClient client() {
        Mqtt5BlockingClient client =
                Mqtt5Client.builder().serverHost("127.0.0.1").serverPort(port()).buildBlocking();
        client.connectWith()
                .simpleAuth()
                .username(USER)
                .password(PASSWORD.getBytes(UTF_8))
                .applySimpleAuth()
                .send();
        return client;
    }

    default void publish(String topic, List<String> payloads) {
        Mqtt5BlockingClient client = client();
        for (String payload : payloads) {
            client.publishWith()
                    .topic(topic)
                    .qos(MqttQos.AT_LEAST_ONCE)
                    .payload(payload.getBytes(UTF_8))
                    .send();
        }
        client.disconnect();
    }
}
