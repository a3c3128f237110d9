package dev.braid.internal.flink.client;

import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.flink.plan.Stages;
import dev.braid.internal.flink.tally.Report;
import dev.braid.internal.flink.wire.Envelope;
import dev.braid.internal.flink.wire.EnvelopeSerializer;
import dev.braid.internal.flink.wire.Exits;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Future;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.jobgraph.tasks.TaskOperatorEventGateway;
import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.SerializedValue;

/**
 * Sends the client the rows of the sinks that it writes. It lets a checkpoint pass only once they are written, so it keeps no
 * state, and each row is written at least once. Flink's own {@code collect} cannot go on from a savepoint for a new client.
 *
 * <p>The rows are counted here, where a recovery takes the counts back too.
 */
public final class Relay extends AbstractStreamOperator<Envelope>
        implements OneInputStreamOperator<Envelope, Envelope> {
    private static final long serialVersionUID = 1;
    private static final long SEND_MILLIS = 50;

    /** Well within Flink's limit on a message. */
    private static final int PARCEL_BYTES = 1 << 20;

    /** Where a route leads. */
    private record Target(String step, int input) implements Serializable {}

    private final List<Target> targets;
    private final EnvelopeSerializer serializer = new EnvelopeSerializer();
    private transient String sender;
    private transient Report report;
    private transient DataOutputSerializer unsent;
    private transient long parcels;

    @SuppressWarnings("NullAway.Init") // Flink opens it before anything else.
    public Relay(Stages stages) {
        this.targets = stages.routes().stream()
                .map(route -> new Target(stages.idOf(route.to()), route.input()))
                .toList();
    }

    @Override
    public void open() {
        sender = UUID.randomUUID().toString();
        report = new Report(sender);
        unsent = new DataOutputSerializer(1 << 16);
        Future<?> unused = getProcessingTimeService().scheduleWithFixedDelay(time -> send(), SEND_MILLIS, SEND_MILLIS);
    }

    @Override
    public void processElement(StreamRecord<Envelope> element) throws Exception {
        Account account = accountOf(targets.get(element.getValue().route()));
        account.countIn();
        account.count(Outcome.PASSED);
        serializer.serialize(element.getValue(), unsent);
        if (unsent.length() >= PARCEL_BYTES / 2) {
            send();
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
        send();
    }

    @Override
    public void finish() throws Exception {
        send();
    }

    private Account accountOf(Target target) {
        List<Account> inputs = report.of(target.step()).inputs;
        while (inputs.size() <= target.input()) {
            inputs.add(new Account());
        }
        return inputs.get(target.input());
    }

    private void send() throws Exception {
        int length = unsent.length();
        if (length == 0) {
            return;
        }
        for (int from = 0; from < length; from += PARCEL_BYTES) {
            int to = Math.min(length, from + PARCEL_BYTES);
            deliver(new Parcel(sender, ++parcels, Arrays.copyOfRange(unsent.getSharedBuffer(), from, to), to < length));
        }
        unsent.clear();
        new Exits(output).accept(Envelope.ofReport(report.toBytes()));
    }

    /** Waiting here is how a slow reader of the client's output slows the job. */
    private void deliver(Parcel parcel) throws Exception {
        TaskOperatorEventGateway gateway = getContainingTask().getEnvironment().getOperatorCoordinatorEventGateway();
        SerializedValue<CoordinationRequest> request = new SerializedValue<>(parcel);
        boolean isWritten = false;
        while (!isWritten) {
            isWritten = Desk.isYes(
                    gateway.sendRequestToCoordinator(Desk.OPERATOR, request).get());
        }
    }
}
