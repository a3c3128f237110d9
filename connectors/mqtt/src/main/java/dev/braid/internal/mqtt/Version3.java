package dev.braid.internal.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hivemq.client.mqtt.MqttClientBuilder;
import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.lifecycle.MqttClientConnectedContext;
import com.hivemq.client.mqtt.mqtt3.Mqtt3ClientBuilder;
import com.hivemq.client.mqtt.mqtt3.Mqtt3RxClient;
import com.hivemq.client.mqtt.mqtt3.lifecycle.Mqtt3ClientConnectedContext;
import com.hivemq.client.mqtt.mqtt3.message.auth.Mqtt3SimpleAuth;
import com.hivemq.client.mqtt.mqtt3.message.auth.Mqtt3SimpleAuthBuilder;
import com.hivemq.client.mqtt.mqtt3.message.publish.Mqtt3Publish;
import com.hivemq.client.mqtt.mqtt3.message.publish.Mqtt3PublishResult;
import io.reactivex.Completable;
import io.reactivex.Flowable;
import java.util.Optional;

/** MQTT 3.1.1. */
final class Version3 implements Protocol {
    private final Mqtt3RxClient client;
    private final boolean keepsSession;

    Version3(MqttClientBuilder common, Broker broker) {
        Mqtt3ClientBuilder builder = common.useMqttVersion3();
        String username = broker.username();
        String password = broker.password();
        if (username != null) {
            Mqtt3SimpleAuthBuilder.Complete login = Mqtt3SimpleAuth.builder().username(username);
            builder = builder.simpleAuth((password == null ? login : login.password(password.getBytes(UTF_8))).build());
        }
        client = builder.buildRx();
        keepsSession = broker.keepsSession();
    }

    @Override
    public void connect() {
        client.connectWith()
                .cleanSession(!keepsSession)
                .applyConnect()
                .ignoreElement()
                .onErrorComplete()
                .subscribe();
    }

    @Override
    public Completable disconnect() {
        return client.disconnect();
    }

    @Override
    public boolean isSessionPresent(MqttClientConnectedContext context) {
        return ((Mqtt3ClientConnectedContext) context).getConnAck().isSessionPresent();
    }

    @Override
    public Flowable<Delivery> deliveries() {
        return client.publishes(MqttGlobalPublishFilter.ALL, true)
                .map(publish -> new Delivery(
                        publish.getTopic(), publish.getQos(), publish::getPayloadAsBytes, publish::acknowledge));
    }

    @Override
    public Completable subscribe(String filter, MqttQos qos, boolean wantsRetainedAgain) {
        return client.subscribeWith()
                .topicFilter(filter)
                .qos(qos)
                .applySubscribe()
                .ignoreElement();
    }

    @Override
    public Completable unsubscribe(String filter) {
        return client.unsubscribeWith().topicFilter(filter).applyUnsubscribe();
    }

    @Override
    public Flowable<Optional<Throwable>> publish(Flowable<Publication> messages, MqttQos qos, boolean retained) {
        return client.publish(messages.map(message -> Mqtt3Publish.builder()
                        .topic(message.topic())
                        .qos(qos)
                        .retain(retained)
                        .payload(message.payload())
                        .build()))
                .map(Mqtt3PublishResult::getError);
    }
}
