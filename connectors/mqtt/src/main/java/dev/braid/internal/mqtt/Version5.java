package dev.braid.internal.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hivemq.client.mqtt.MqttClientBuilder;
import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.lifecycle.MqttClientConnectedContext;
import com.hivemq.client.mqtt.mqtt5.Mqtt5ClientBuilder;
import com.hivemq.client.mqtt.mqtt5.Mqtt5RxClient;
import com.hivemq.client.mqtt.mqtt5.lifecycle.Mqtt5ClientConnectedContext;
import com.hivemq.client.mqtt.mqtt5.message.auth.Mqtt5SimpleAuth;
import com.hivemq.client.mqtt.mqtt5.message.auth.Mqtt5SimpleAuthBuilder;
import com.hivemq.client.mqtt.mqtt5.message.connect.Mqtt5Connect;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5PublishResult;
import io.reactivex.Completable;
import io.reactivex.Flowable;
import java.util.Optional;

/** MQTT 5, with sessions that last as they do in 3.1.1. */
final class Version5 implements Protocol {
    private final Mqtt5RxClient client;
    private final boolean keepsSession;

    Version5(MqttClientBuilder common, Broker broker) {
        Mqtt5ClientBuilder builder = common.useMqttVersion5();
        String username = broker.username();
        String password = broker.password();
        if (password != null) {
            Mqtt5SimpleAuthBuilder.Complete login = Mqtt5SimpleAuth.builder().password(password.getBytes(UTF_8));
            builder = builder.simpleAuth((username == null ? login : login.username(username)).build());
        } else if (username != null) {
            builder = builder.simpleAuth(
                    Mqtt5SimpleAuth.builder().username(username).build());
        }
        client = builder.buildRx();
        keepsSession = broker.keepsSession();
    }

    @Override
    public void connect() {
        client.connectWith()
                .cleanStart(!keepsSession)
                .sessionExpiryInterval(keepsSession ? Mqtt5Connect.NO_SESSION_EXPIRY : 0)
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
        return ((Mqtt5ClientConnectedContext) context).getConnAck().isSessionPresent();
    }

    @Override
    public Flowable<Delivery> deliveries() {
        return client.publishes(MqttGlobalPublishFilter.ALL, true)
                .map(publish -> new Delivery(
                        publish.getTopic(), publish.getQos(), publish::getPayloadAsBytes, publish::acknowledge));
    }

    @Override
    public Completable subscribe(String filter, MqttQos qos) {
        return client.subscribeWith()
                .topicFilter(filter)
                .qos(qos)
                .applySubscribe()
                .ignoreElement();
    }

    @Override
    public Completable unsubscribe(String filter) {
        return client.unsubscribeWith().topicFilter(filter).applyUnsubscribe().ignoreElement();
    }

    @Override
    public Flowable<Optional<Throwable>> publish(Flowable<Publication> messages, MqttQos qos, boolean retained) {
        return client.publish(messages.map(message -> Mqtt5Publish.builder()
                        .topic(message.topic())
                        .qos(qos)
                        .retain(retained)
                        .payload(message.payload())
                        .build()))
                .map(Mqtt5PublishResult::getError);
    }
}
