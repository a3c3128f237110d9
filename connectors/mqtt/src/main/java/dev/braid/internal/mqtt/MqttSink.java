package dev.braid.internal.mqtt;

import static dev.braid.internal.mqtt.MqttProperties.given;
import static dev.braid.internal.mqtt.MqttProperties.invalid;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkWriter;
import dev.braid.error.BraidException;
import dev.braid.internal.formats.message.MessageFormat;
import java.nio.file.Path;
import java.util.List;

/** A topic that gets a message for each row. It connects only when it is started. */
record MqttSink(
        String name,
        Broker broker,
        MqttTopic topic,
        MqttQos qos,
        boolean retained,
        MessageFormat format,
        Environment environment)
        implements Sink {

    static Sink open(Endpoint endpoint, Environment environment) {
        return new MqttSink(
                endpoint.name(),
                Broker.of(endpoint),
                topicOf(endpoint),
                MqttProperties.qos(endpoint, 0),
                MqttProperties.oneOf(endpoint, "RETAINED", "false", "true", "false")
                        .equals("true"),
                MessageFormat.of(endpoint, environment.limits()),
                environment);
    }

    @Override
    public List<Path> files() {
        return List.of();
    }

    @Override
    public SinkWriter start(List<Layout> layouts) {
        Publisher publisher =
                new Publisher(this, layouts.stream().map(format::encoder).toList());
        publisher.start();
        return publisher;
    }

    private static MqttTopic topicOf(Endpoint endpoint) {
        String topic = given(endpoint, "TOPIC")
                .orElseThrow(() -> invalid(
                        "'" + endpoint.name() + "' does not say which topic it writes.",
                        "Give one, as in TOPIC=\"plant/alerts\"."));
        BraidException notOneTopic = invalid(
                "Rows cannot be published to '" + topic + "'.", "Name one topic, with no +, # or braces in it.");
        if (topic.contains("{") || topic.contains("}")) {
            throw notOneTopic;
        }
        try {
            return MqttTopic.of(topic);
        } catch (IllegalArgumentException e) {
            throw notOneTopic.causedBy(e);
        }
    }
}
