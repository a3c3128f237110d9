package dev.braid.internal.mqtt;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.lifecycle.MqttClientConnectedContext;
import io.reactivex.Completable;
import io.reactivex.Flowable;
import java.util.Optional;
import java.util.function.Supplier;

/** One client. The library has a separate set of types for each version of MQTT, and this is what they share. */
interface Protocol {
    /** A message that has arrived. The library sends acknowledgements in the order of arrival. */
    record Delivery(MqttTopic topic, MqttQos qos, Supplier<byte[]> payload, Runnable acknowledge) {}

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Publication(MqttTopic topic, byte[] payload) {}

    /** Starts to connect. What comes of it goes to the client's listeners. */
    void connect();

    Completable disconnect();

    boolean isSessionPresent(MqttClientConnectedContext context);

    /** Every message, whichever subscription it is for. It fails when the session ends. */
    Flowable<Delivery> deliveries();

    /** Only MQTT 5 can leave out the retained messages if the session has the subscription already. */
    Completable subscribe(String filter, MqttQos qos, boolean wantsRetainedAgain);

    Completable unsubscribe(String filter);

    /** Publishes in order. Each message gets a result once the broker has it: nothing, or why it was not accepted. */
    Flowable<Optional<Throwable>> publish(Flowable<Publication> messages, MqttQos qos, boolean retained);
}
