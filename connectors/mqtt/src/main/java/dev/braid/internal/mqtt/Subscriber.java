package dev.braid.internal.mqtt;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.exceptions.MqttSessionExpiredException;
import dev.braid.connector.Chunk;
import dev.braid.connector.Environment;
import dev.braid.connector.SourceReader;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.message.Message;
import dev.braid.internal.formats.message.MessageQueue;
import io.reactivex.disposables.SerialDisposable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Queues a subscription's messages for the job, and acknowledges each once the job has taken it. */
final class Subscriber implements SourceReader, Connection.Listener {
    private final String name;
    private final TopicPattern topics;
    private final MqttQos qos;
    private final MessageQueue queue;
    private final Environment environment;
    private final Connection connection;
    private final SerialDisposable deliveries = new SerialDisposable();
    private final SerialDisposable subscribing = new SerialDisposable();
    private volatile boolean subscribed;

    // Once it has started, only the network thread uses these.
    private int latestFlow;
    private int flowAtLastConnection;
    private boolean strayIsReported;

    Subscriber(
            String name, Broker broker, TopicPattern topics, MqttQos qos, MessageQueue queue, Environment environment) {
        this.name = name;
        this.topics = topics;
        this.qos = qos;
        this.queue = queue;
        this.environment = environment;
        connection = new Connection(name, broker, environment, this);
    }

    void start() {
        // Before connecting, for a kept session's messages come at once.
        listen();
        connection.protocol().connect();
    }

    boolean isListening() {
        return connection.isConnected() && subscribed && queue.isEmpty();
    }

    @Override
    public void onConnected(boolean sessionPresent) {
        if (!sessionPresent && latestFlow == flowAtLastConnection) {
            // That flow ended with its session, but will not say so until the job has taken all of its messages.
            listen();
        }
        flowAtLastConnection = latestFlow;
        // Subscribing again within a session would bring the retained messages again.
        if (!subscribed || !sessionPresent) {
            subscribed = false;
            subscribing.replace(connection
                    .protocol()
                    .subscribe(topics.filter(), qos)
                    .subscribe(() -> subscribed = true, this::onNotSubscribed));
        }
    }

    @Override
    public void onEnded() {
        deliveries.dispose();
        subscribing.dispose();
    }

    @Override
    public void onRefused(Causes.Refusal refusal) {
        queue.fail(connection.error(ErrorCode.INPUT_UNREADABLE, refusal));
    }

    @Override
    public @Nullable Chunk next() {
        return queue.next();
    }

    @Override
    public boolean drain() {
        return queue.drain();
    }

    @Override
    public void close() {
        queue.close();
        connection.close();
    }

    /** The library acknowledges and drops whatever comes while no flow is open, so one is until the connection ends. */
    private void listen() {
        int flow = ++latestFlow;
        deliveries.replace(
                connection.protocol().deliveries().subscribe(this::receive, failure -> onFlowEnded(flow, failure)));
    }

    /** Waiting here stops the socket from being read. Were it read on, the library would drop QoS 0 messages. */
    private void receive(Protocol.Delivery delivery) throws InterruptedException {
        List<String> captures = topics.capture(delivery.topic().getLevels());
        if (captures != null) {
            // What a draining queue refuses is never acknowledged, so a kept session has it for the next run.
            queue.put(new Message(delivery.payload().get(), captures), delivery.acknowledge());
            return;
        }
        delivery.acknowledge().run();
        if (!strayIsReported) {
            strayIsReported = true;
            environment.warn("'" + name + "' is passing over messages that do not match '" + topics.filter()
                    + "'. Its session probably still has an earlier subscription; use a new CLIENTID.");
        }
    }

    /** Any failure but a refusal means that the connection broke, and the next one subscribes again. */
    private void onNotSubscribed(Throwable failure) {
        if (Causes.isRefusedSubscription(failure)) {
            onRefused(new Causes.Refusal(
                    "refused the subscription to '" + topics.filter() + "'",
                    "Check that this user may read those topics."));
        }
    }

    private void onFlowEnded(int flow, Throwable failure) {
        if (!(failure instanceof MqttSessionExpiredException)) {
            String problem = "'" + name + "' cannot be read: " + Causes.reason(failure) + ".";
            queue.fail(new BraidException(ErrorCode.INPUT_UNREADABLE, problem, "").causedBy(failure));
        } else if (flow == latestFlow && !deliveries.isDisposed()) {
            listen();
        }
    }
}
