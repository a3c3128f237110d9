package dev.braid.internal.mqtt;

import static dev.braid.internal.mqtt.MqttProperties.given;
import static dev.braid.internal.mqtt.MqttProperties.invalid;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.internal.formats.message.MessageFormat;
import dev.braid.internal.formats.message.MessagePositions;
import dev.braid.internal.formats.message.MessageQueue;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The messages that match a topic filter. It connects only when it is read. */
final class MqttSource implements Source {
    private final String name;
    private final Environment environment;
    private final Broker broker;
    private final TopicPattern topics;
    private final MqttQos qos;
    private final MessageFormat format;
    private volatile @Nullable Subscriber subscriber;

    private MqttSource(Endpoint endpoint, Environment environment) {
        this.environment = environment;
        name = endpoint.name();
        broker = Broker.of(endpoint);
        topics = new TopicPattern(topic(endpoint));
        qos = MqttProperties.qos(endpoint, 1);
        format = MessageFormat.of(endpoint, environment.limits());
    }

    static Source open(Endpoint endpoint, Environment environment) {
        return new MqttSource(endpoint, environment);
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public boolean isListening() {
        Subscriber current = subscriber;
        return current != null && current.isListening();
    }

    @Override
    public boolean canBeReadAgain() {
        return false;
    }

    @Override
    public Optional<List<String>> columns() {
        return format.columns(topics.names());
    }

    @Override
    public List<Map<String, @Nullable Object>> sample() {
        return List.of();
    }

    @Override
    public List<Path> files() {
        return List.of();
    }

    @Override
    public String position(int part, long offset) {
        return MessagePositions.describe(name, part, offset);
    }

    @Override
    public SourceReader read(Selection selection) {
        MessageQueue queue =
                new MessageQueue(format.chunks(selection, topics.names()), MessageQueue.USUAL_CAPACITY_BYTES);
        Subscriber started = new Subscriber(name, broker, topics, qos, queue, environment);
        subscriber = started;
        started.start();
        return started;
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
