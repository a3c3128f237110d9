package dev.braid.internal.bench.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hivemq.client.mqtt.MqttClient;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.Mqtt3AsyncClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** What the broker and Braid's client library deliver with no join: a process that only counts the two topics. */
public final class BareSubscriber {
    private BareSubscriber() {}

    /** Starts one, which prints every so many messages that it gets. */
    static Process start(Broker broker, int everyNth) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        BareSubscriber.class.getName(),
                        String.valueOf(broker.port),
                        String.valueOf(everyNth))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    public static void main(String[] arguments) throws InterruptedException {
        long count = Long.parseLong(arguments[1]);
        AtomicLong received = new AtomicLong();
        for (String topic : List.of("bare/temperature", "bare/humidity")) {
            Mqtt3AsyncClient client = MqttClient.builder()
                    .useMqttVersion3()
                    .serverHost("127.0.0.1")
                    .serverPort(Integer.parseInt(arguments[0]))
                    .buildAsync();
            client.connect().join();
            client.subscribeWith()
                    .topicFilter(topic)
                    .qos(MqttQos.AT_LEAST_ONCE)
                    .callback(message -> {
                        if (message.getPayloadAsBytes().length > 0 && received.incrementAndGet() % count == 0) {
                            System.out.println(new String(message.getPayloadAsBytes(), UTF_8));
                        }
                    })
                    // On the network's thread, which is its fastest.
                    .executor(Runnable::run)
                    .send()
                    .join();
        }
        Thread.currentThread().join();
    }
}
