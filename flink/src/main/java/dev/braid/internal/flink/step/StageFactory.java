package dev.braid.internal.flink.step;

import dev.braid.internal.flink.task.Briefing;
import dev.braid.internal.flink.wire.Envelope;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;

/** Makes the operator of a stage that reads other stages. */
public final class StageFactory extends AbstractStreamOperatorFactory<Envelope> {
    private static final long serialVersionUID = 1;

    private final Briefing.Packed job;
    private final int head;

    public StageFactory(Briefing.Packed job, int head) {
        this.job = job;
        this.head = head;
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // As Flink declares it.
    public <T extends StreamOperator<Envelope>> T createStreamOperator(StreamOperatorParameters<Envelope> parameters) {
        return (T) new StageOperator(
                parameters,
                job.open(parameters.getContainingTask().getEnvironment().getUserCodeClassLoader()),
                head);
    }

    @Override
    @SuppressWarnings("rawtypes") // As Flink declares it.
    public Class<? extends StreamOperator> getStreamOperatorClass(ClassLoader classes) {
        return StageOperator.class;
    }
}
