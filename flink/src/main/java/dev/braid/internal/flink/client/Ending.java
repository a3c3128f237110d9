package dev.braid.internal.flink.client;

import dev.braid.internal.flink.submit.StateStore;
import dev.braid.internal.flink.wire.Envelope;
import dev.braid.internal.flink.wire.OwnType;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.CoordinatedOperatorFactory;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.SerializedValue;
import org.jspecify.annotations.Nullable;

/** The last operator of every job. It brings the {@link Desk} along, and hands it the final counts. */
public final class Ending extends AbstractStreamOperatorFactory<Envelope>
        implements OneInputStreamOperatorFactory<Envelope, Envelope>, CoordinatedOperatorFactory<Envelope> {
    private static final long serialVersionUID = 1;

    private final String runId;
    private final @Nullable StateStore state;

    private Ending(String runId, @Nullable StateStore state) {
        this.runId = runId;
        this.state = state;
    }

    /** The stream has one report, which comes when every source has ended. */
    public static void after(DataStream<Envelope> lastReport, String runId, @Nullable StateStore state) {
        lastReport
                .transform("end", OwnType.ENVELOPE, new Ending(runId, state))
                .uid(Desk.UID)
                .setParallelism(1);
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // As Flink declares it.
    public <T extends StreamOperator<Envelope>> T createStreamOperator(StreamOperatorParameters<Envelope> parameters) {
        return (T) new Messenger(parameters);
    }

    @Override
    @SuppressWarnings("rawtypes") // As Flink declares it.
    public Class<? extends StreamOperator> getStreamOperatorClass(ClassLoader classes) {
        return Messenger.class;
    }

    @Override
    public OperatorCoordinator.Provider getCoordinatorProvider(String name, OperatorID operator) {
        return new DeskProvider(runId, state);
    }

    private record DeskProvider(String runId, @Nullable StateStore state) implements OperatorCoordinator.Provider {
        @Override
        public OperatorID getOperatorId() {
            return Desk.OPERATOR;
        }

        /** This comes before any task starts, so a refusal changes nothing. */
        @Override
        public OperatorCoordinator create(OperatorCoordinator.Context context) {
            if (state != null) {
                state.checkIsShared();
            }
            return new Desk(context, runId, state);
        }
    }

    private static final class Messenger extends AbstractStreamOperator<Envelope>
            implements OneInputStreamOperator<Envelope, Envelope> {
        private static final long serialVersionUID = 1;

        Messenger(StreamOperatorParameters<Envelope> parameters) {
            super(parameters);
        }

        @Override
        public void processElement(StreamRecord<Envelope> element) throws Exception {
            getContainingTask()
                    .getEnvironment()
                    .getOperatorCoordinatorEventGateway()
                    .sendRequestToCoordinator(
                            Desk.OPERATOR,
                            new SerializedValue<>(
                                    new Desk.LastReport(element.getValue().copyOfBytes())))
                    .get();
        }
    }
}
