package dev.braid.internal.mqtt;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.exceptions.MqttSessionExpiredException;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Gate;
import dev.braid.internal.formats.message.Message;
import io.reactivex.Completable;
import io.reactivex.disposables.SerialDisposable;
import java.util.ArrayList;
import java.util.List;

/** Keeps one connection subscribed to a filter, and hands its messages to an audience. */
final class Subscription implements Connection.Listener {
    /**
     * What a source's last run left.
     *
     * @param filter what its session was subscribed to; empty if nothing
     */
    record Earlier(long received, String filter) {}

    private final String name;
    private final Gate gate;
    private volatile String sessionFilter;
    private boolean closed;
    private final TopicPattern topics;
    private final MqttQos qos;
    private final boolean hasRetained;
    private final Connection connection;
    private final Audience audience;
    private final SerialDisposable deliveries = new SerialDisposable();
    private final SerialDisposable subscribing = new SerialDisposable();
    private volatile boolean subscribed;

    // Once it has started, only the network thread uses these.
    private int latestFlow;
    private int flowAtLastConnection;
    private long received;
    private boolean strayIsReported;

    Subscription(String name, Broker broker, TopicPattern topics, MqttQos qos, Earlier earlier, Gate gate) {
        this.name = name;
        this.gate = gate;
        received = earlier.received();
        sessionFilter = earlier.filter();
        hasRetained = sessionFilter.equals(topics.filter());
        this.topics = topics;
        this.qos = qos;
        connection = new Connection(name, broker, this);
        audience = new Audience(connection::setReading, gate);
    }

    Audience audience() {
        return audience;
    }

    /** It connects once all the jobs that start together have joined. */
    void start() {
        gate.whenOpened(this::connect);
    }

    void close() {
        synchronized (this) {
            closed = true;
        }
        connection.close();
    }

    /** The filter that the session is known to have, or an empty one. */
    String sessionFilter() {
        return sessionFilter;
    }

    boolean isListening() {
        return connection.isConnected() && subscribed && !audience.isPaused();
    }

    @Override
    public void onConnected(boolean sessionPresent) {
        audience.reportTrouble(null);
        if (!sessionPresent && latestFlow == flowAtLastConnection) {
            // That flow ended with its session, but will not say so until the job has taken all of its messages.
            listen();
        }
        flowAtLastConnection = latestFlow;
        // Subscribing again within a session would bring the retained messages again.
        if (!subscribed || !sessionPresent) {
            subscribed = false;
            Completable leaving = sessionFilter.isEmpty() || sessionFilter.equals(topics.filter())
                    ? Completable.complete()
                    : connection.protocol().unsubscribe(sessionFilter).onErrorComplete();
            subscribing.replace(leaving.andThen(connection.protocol().subscribe(topics.filter(), qos, !hasRetained))
                    .subscribe(this::onSubscribed, this::onNotSubscribed));
        }
    }

    @Override
    public void onOutage(String trouble) {
        audience.warn(trouble);
        audience.reportTrouble(trouble);
    }

    @Override
    public void onEnded() {
        deliveries.dispose();
        subscribing.dispose();
    }

    @Override
    public void onRefused(Causes.Refusal refusal) {
        audience.fail(connection.error(ErrorCode.INPUT_UNREADABLE, refusal));
    }

    private synchronized void connect() {
        if (!closed) {
            // Before connecting, for a kept session's messages come at once.
            listen();
            connection.protocol().connect();
        }
    }

    private void onSubscribed() {
        sessionFilter = topics.filter();
        subscribed = true;
    }

    /** The library acknowledges and drops whatever comes while no flow is open, so one is until the connection ends. */
    private void listen() {
        int flow = ++latestFlow;
        deliveries.replace(
                connection.protocol().deliveries().subscribe(this::receive, failure -> onFlowEnded(flow, failure)));
    }

    private void receive(Protocol.Delivery delivery) {
        List<String> captures = topics.capture(delivery.topic().getLevels());
        if (captures != null) {
            List<Object> extras = new ArrayList<>(captures.size() + 3);
            extras.addAll(captures);
            extras.add(delivery.topic().toString());
            extras.add((long) delivery.qos().getCode());
            // The library does not show a packet's id, which is reused anyway.
            extras.add(++received);
            audience.deliver(() -> new Message(delivery.payload().get(), extras), delivery.acknowledge());
            return;
        }
        delivery.acknowledge().run();
        if (!strayIsReported) {
            strayIsReported = true;
            audience.warn(
                    "'" + name + "' is passing over messages that do not match '" + topics.filter()
                            + "'. They are probably from an earlier subscription of its session. If they keep coming, use a new CLIENTID.");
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
            audience.fail(new BraidException(ErrorCode.INPUT_UNREADABLE, problem, "").causedBy(failure));
        } else if (flow == latestFlow && !deliveries.isDisposed()) {
            listen();
        }
    }
}
