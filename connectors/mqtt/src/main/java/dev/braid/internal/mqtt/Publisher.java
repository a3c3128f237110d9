package dev.braid.internal.mqtt;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.exceptions.ConnectionClosedException;
import dev.braid.connector.SinkWriter;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.message.PayloadEncoder;
import dev.braid.row.RowBuffer;
import io.reactivex.disposables.CompositeDisposable;
import io.reactivex.processors.UnicastProcessor;
import java.util.List;
import java.util.Optional;

/** Publishes rows in order. After an outage, the client sends again whatever the broker had not acknowledged. */
final class Publisher implements SinkWriter, Connection.Listener {
    private static final int MOST_IN_FLIGHT = 1024;

    /** MQTT 3.1.1 cannot announce a broker's limit on open QoS 2 exchanges, and Mosquitto's is 20. */
    private static final int MOST_IN_FLIGHT_AT_QOS_2 = 16;

    private final MqttSink sink;
    private final List<PayloadEncoder> encoders;
    private final Connection connection;
    private final Unacknowledged unacknowledged;
    private final UnicastProcessor<byte[]> outbox = UnicastProcessor.create();
    private final CompositeDisposable flows = new CompositeDisposable();
    private boolean hasConnected;
    private boolean lossIsReported;

    Publisher(MqttSink sink, List<PayloadEncoder> encoders) {
        this.sink = sink;
        this.encoders = encoders;
        unacknowledged =
                new Unacknowledged(sink.qos() == MqttQos.EXACTLY_ONCE ? MOST_IN_FLIGHT_AT_QOS_2 : MOST_IN_FLIGHT);
        connection = new Connection(sink.name(), sink.broker(), sink.environment(), this);
    }

    void start() {
        connection.protocol().connect();
    }

    @Override
    public void onConnected(boolean sessionPresent) {
        lossIsReported = false;
        // The library refuses a flow before the first connection, and keeps it through all later ones.
        if (!hasConnected) {
            hasConnected = true;
            flows.add(connection
                    .protocol()
                    .publish(outbox, sink.topic(), sink.qos(), sink.retained())
                    .subscribe(this::onResult, this::onNotPublished));
        }
    }

    @Override
    public void onRefused(Causes.Refusal refusal) {
        unacknowledged.fail(connection.error(ErrorCode.OUTPUT_UNWRITABLE, refusal));
    }

    @Override
    public void onEnded() {
        flows.dispose();
    }

    @Override
    public Parcel encode(int query, RowBuffer rows) {
        List<byte[]> payloads = encoders.get(query).encode(rows);
        return () -> {
            for (byte[] payload : payloads) {
                unacknowledged.add(payload.length);
                outbox.onNext(payload);
            }
        };
    }

    /** What was delivered is already on its way. */
    @Override
    public void flush() {
        unacknowledged.throwIfFailed();
    }

    @Override
    public void finish() {
        unacknowledged.awaitNone();
    }

    @Override
    public void close() {
        unacknowledged.fail(new BraidException(ErrorCode.OUTPUT_UNWRITABLE, "'" + sink.name() + "' is closed.", ""));
        connection.close();
    }

    private void onResult(Optional<Throwable> problem) {
        if (problem.isPresent()) {
            if (sink.qos() == MqttQos.AT_MOST_ONCE && problem.get() instanceof ConnectionClosedException) {
                reportLoss();
            } else {
                onNotPublished(problem.get());
            }
        }
        unacknowledged.removeOldest();
    }

    private void reportLoss() {
        if (!lossIsReported) {
            lossIsReported = true;
            sink.environment()
                    .warn("'" + sink.name()
                            + "' lost messages when its connection broke. With QOS=1 they would be sent again.");
        }
    }

    private void onNotPublished(Throwable failure) {
        onRefused(new Causes.Refusal(
                "did not accept a message for '" + sink.topic() + "' (" + Causes.reason(failure) + ")",
                "Check that this user may publish there, and the broker's limits."));
    }
}
