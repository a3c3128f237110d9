package dev.braid.internal.bench.live;

import com.hivemq.client.mqtt.MqttClient;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.Mqtt3AsyncClient;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** What the broker and Braid's client library deliver with no join: a process that only counts the two topics. */
public final class BareSubscriber {
    private BareSubscriber() {}

    /** Takes the broker's port and a count, and prints a line after each so many messages. */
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
                            System.out.println(received);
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
