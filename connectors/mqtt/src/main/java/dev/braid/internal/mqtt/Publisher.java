package dev.braid.internal.mqtt;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.exceptions.ConnectionClosedException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.formats.send.BackloggedTransport;
import dev.braid.internal.formats.send.Outgoing;
import io.reactivex.disposables.CompositeDisposable;
import io.reactivex.processors.UnicastProcessor;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Publishes messages in order. After an outage, the client sends again whatever the broker had not acknowledged. */
final class Publisher extends BackloggedTransport implements Connection.Listener {
    private static final int MOST_IN_FLIGHT = 1024;

    /** MQTT 3.1.1 cannot announce a broker's limit on open QoS 2 exchanges, and Mosquitto's is 20. */
    private static final int MOST_IN_FLIGHT_AT_QOS_2 = 16;

    private final MqttSink sink;
    private final @Nullable MqttTopic fixedTopic;
    private final Connection connection;

    private final UnicastProcessor<Protocol.Publication> outbox = UnicastProcessor.create();
    private final CompositeDisposable flows = new CompositeDisposable();
    private final Queue<Protocol.Publication> unsent = new ArrayDeque<>();
    private int roomInFlight;

    // Only the network thread uses these.
    private boolean hasConnected;
    private boolean lossIsReported;

    Publisher(MqttSink sink) {
        super(sink.name());
        this.sink = sink;
        fixedTopic = sink.topic().isFixed() ? MqttTopic.of(sink.topic().fixedStart()) : null;

        roomInFlight = sink.qos() == MqttQos.EXACTLY_ONCE ? MOST_IN_FLIGHT_AT_QOS_2 : MOST_IN_FLIGHT;
        connection = new Connection(sink.name(), sink.broker(), this);
    }

    void start() {
        connection.protocol().connect();
    }

    @Override
    public void onConnected(boolean sessionPresent) {
        lossIsReported = false;
        sink.environment().reportTrouble(sink.name(), null);
        // The library refuses a flow before the first connection, and keeps it through all later ones.
        if (!hasConnected) {
            hasConnected = true;
            flows.add(connection
                    .protocol()
                    .publish(outbox, sink.qos(), sink.retained())
                    .subscribe(this::onResult, this::onFlowFailed));
        }
    }

    @Override
    public void onOutage(String trouble) {
        sink.environment().warn(trouble);
        sink.environment().reportTrouble(sink.name(), trouble);
    }

    @Override
    public void onRefused(Causes.Refusal refusal) {
        // A job with nothing to send would not hear of the failure until it had.
        sink.environment().reportTrouble(sink.name(), connection.describe(refusal) + " " + refusal.fix());
        backlog.fail(connection.error(ErrorCode.OUTPUT_UNWRITABLE, refusal));
    }

    @Override
    public void onEnded() {
        flows.dispose();
    }

    @Override
    public void send(Outgoing message) {
        MqttTopic topic;
        try {
            topic = fixedTopic != null
                    ? fixedTopic
                    : MqttTopic.of(message.addresses().get(0));
        } catch (IllegalArgumentException e) {
            message.refuse(Values.describe(message.addresses().get(0)) + " cannot be a topic");
            return;
        }
        backlog.add(message);
        synchronized (this) {
            unsent.add(new Protocol.Publication(topic, message.payload()));
            release();
        }
    }

    @Override
    public void close() {
        backlog.close();
        connection.close();
    }

    private synchronized void release() {
        while (roomInFlight > 0 && !unsent.isEmpty() && backlog.startNext()) {
            roomInFlight--;
            outbox.onNext(unsent.remove());
        }
    }

    private void onResult(Optional<Throwable> problem) {
        if (problem.isPresent()) {
            backlog.oldest().refuse("the broker did not take the message (" + Causes.reason(problem.get()) + ")");
            if (sink.qos() == MqttQos.AT_MOST_ONCE && problem.get() instanceof ConnectionClosedException) {
                reportLoss();
            }
        }
        backlog.removeOldest();
        synchronized (this) {
            roomInFlight++;
            release();
        }
    }

    private void reportLoss() {
        if (!lossIsReported) {
            lossIsReported = true;
            sink.environment()
                    .warn("'" + sink.name()
                            + "' lost messages when its connection broke. With QOS=1 they would be sent again.");
        }
    }

    private void onFlowFailed(Throwable failure) {
        onRefused(new Causes.Refusal(
                "takes no more messages (" + Causes.reason(failure) + ")",
                "Check that this user may publish there, and the broker's limits."));
    }
}
