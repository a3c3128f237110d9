package dev.braid.internal.mqtt;

import static dev.braid.internal.mqtt.MqttProperties.given;
import static dev.braid.internal.mqtt.MqttProperties.invalid;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.formats.message.MessageQueue;
import dev.braid.internal.formats.message.MessageSource;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** The messages that match a topic filter. It connects only when it is read. */
final class MqttSource extends MessageSource {
    private static final List<String> METADATA = List.of("topic", "qos", "messageId");

    private final Endpoint endpoint;
    private final Broker broker;
    private final TopicPattern topics;
    private final MqttQos qos;
    private final boolean isShared;
    private volatile BooleanSupplier listening = () -> false;

    private MqttSource(Endpoint endpoint, Environment environment) {
        super(endpoint, environment);
        this.endpoint = endpoint;
        broker = Broker.of(endpoint, environment);
        topics = new TopicPattern(topic(endpoint));
        qos = MqttProperties.qos(endpoint, 1);
        isShared = new EndpointSettings(endpoint).flag("SHARED");
    }

    static Source open(Endpoint endpoint, Environment environment) {
        return new MqttSource(endpoint, environment);
    }

    @Override
    public boolean isListening() {
        return listening.getAsBoolean();
    }

    @Override
    public List<String> metadata() {
        return METADATA;
    }

    @Override
    public Optional<List<String>> columns() {
        return format.columns(topics.names());
    }

    @Override
    public SourceReader read(Selection selection) {
        MessageQueue queue =
                new MessageQueue(format.chunks(selection, topics.names(), METADATA), MessageQueue.USUAL_CAPACITY_BYTES);
        Audience.Member member = new Audience.Member(name, queue, environment);
        SharedSubscriptions subscriptions = isShared
                ? environment.commons().get(SharedSubscriptions.class, SharedSubscriptions::new)
                : new SharedSubscriptions();
        Subscription subscription =
                subscriptions.join(endpoint, member, () -> new Subscription(name, broker, topics, qos));
        queue.whenClosed(() -> subscriptions.leave(endpoint, subscription, member));
        listening = () -> subscription.isListening() && queue.isEmpty();
        return queue;
    }

    private static String topic(Endpoint endpoint) {
        Optional<String> dataSource = given(endpoint, "DATASOURCE");
        Optional<String> topic = given(endpoint, "TOPIC");
        if (dataSource.isPresent() && topic.isPresent()) {
            throw invalid(
                    "'" + endpoint.name() + "' has both DATASOURCE and TOPIC, which mean the same.", "Remove one.");
        }
        return dataSource
                .or(() -> topic)
                .orElseThrow(() -> invalid(
                        "'" + endpoint.name() + "' does not say which topic it reads.",
                        "Give a topic filter, as in DATASOURCE=\"plant/+/temp\"."));
    }
}
