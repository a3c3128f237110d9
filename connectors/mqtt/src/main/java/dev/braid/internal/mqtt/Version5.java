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
import com.hivemq.client.mqtt.mqtt5.message.connect.Mqtt5ConnectRestrictions;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5PublishResult;
import com.hivemq.client.mqtt.mqtt5.message.subscribe.Mqtt5RetainHandling;
import io.reactivex.Completable;
import io.reactivex.Flowable;
import java.time.Duration;
import java.util.Optional;

/** MQTT 5. */
final class Version5 implements Protocol {
    /**
     * How many messages may share an fsync: the most that the library spells out, for told nothing Mosquitto allows 20. A lower
     * one is no bound, since Mosquitto 2.0.11 overshoots it and the library then disconnects. Not reading is what pushes back.
     */
    private static final int RECEIVE_MAXIMUM = Mqtt5ConnectRestrictions.DEFAULT_RECEIVE_MAXIMUM - 1;

    /** So that the session of a job whose state was removed does not stay for ever. */
    private static final Duration JOB_SESSION_EXPIRY = Duration.ofDays(30);

    private final Mqtt5RxClient client;
    private final boolean keepsSession;
    private final long expirySeconds;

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
        expirySeconds = switch (broker.keeping()) {
            case NOT_AT_ALL -> 0;
            case UNTIL_DRAINED -> JOB_SESSION_EXPIRY.toSeconds();
            case FOR_EVER -> Mqtt5Connect.NO_SESSION_EXPIRY;
        };
    }

    @Override
    public void connect() {
        client.connectWith()
                .cleanStart(!keepsSession)
                .sessionExpiryInterval(expirySeconds)
                .restrictions()
                .receiveMaximum(keepsSession ? RECEIVE_MAXIMUM : Mqtt5ConnectRestrictions.DEFAULT_RECEIVE_MAXIMUM)
                .applyRestrictions()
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
    public Completable subscribe(String filter, MqttQos qos, boolean wantsRetainedAgain) {
        return client.subscribeWith()
                .topicFilter(filter)
                .qos(qos)
                .retainHandling(
                        wantsRetainedAgain
                                ? Mqtt5RetainHandling.SEND
                                : Mqtt5RetainHandling.SEND_IF_SUBSCRIPTION_DOES_NOT_EXIST)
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
