package dev.braid.internal.flink.client;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.braid.internal.flink.source.Drains;
import dev.braid.internal.flink.submit.StateStore;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.runtime.operators.coordination.CoordinationRequestHandler;
import org.apache.flink.runtime.operators.coordination.CoordinationResponse;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.runtime.operators.coordination.OperatorEvent;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;
import org.apache.flink.streaming.api.operators.collect.CollectCoordinationResponse;
import org.jspecify.annotations.Nullable;

/**
 * The job's part in the JobManager, which both its tasks and its client can reach. Flink calls it on one thread. They make
 * requests and get no events, since Flink holds events back during a checkpoint, which is when the {@link Relay} waits.
 */
final class Desk implements OperatorCoordinator, CoordinationRequestHandler {
    /** The id of the operator that it belongs to. */
    static final String UID = "--end";

    static final OperatorID OPERATOR = new OperatorID(StreamGraphHasherV2.generateUserSpecifiedHash(UID));

    /** Well within the time that Flink allows for an answer. */
    private static final long LONGEST_WAIT_MILLIS = 1000;

    /** The client asks for the next parcel, having written the rows of the one that it names. */
    record Fetch(String written) implements CoordinationRequest {}

    record Drain() implements CoordinationRequest {}

    /** The sum of the reports, once every source has ended. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record LastReport(byte[] sum) implements CoordinationRequest {}

    private final Context context;
    private final String runId;
    private final @Nullable StateStore state;
    private CompletableFuture<CoordinationResponse> answerToClient = new CompletableFuture<>();
    private CompletableFuture<CoordinationResponse> answerToRelay = new CompletableFuture<>();
    private Parcel waiting = Parcel.NONE;
    private String written = Parcel.NONE.id();
    private @Nullable LastReport last;
    private long reached;

    Desk(Context context, String runId, @Nullable StateStore state) {
        this.context = context;
        this.runId = runId;
        this.state = state;
    }

    static boolean isYes(CoordinationResponse answer) {
        return ((CollectCoordinationResponse) answer).getLastCheckpointedOffset() == 1;
    }

    @Override
    public CompletableFuture<CoordinationResponse> handleCoordinationRequest(CoordinationRequest request) {
        if (request instanceof Parcel parcel) {
            return offer(parcel);
        }
        if (request instanceof Fetch fetch) {
            return fetch(fetch);
        }
        if (request instanceof LastReport report) {
            last = report;
        } else {
            Drains.begin(runId);
        }
        return completedFuture(answer(true));
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
        reached = checkpoint;
        if (state != null && last != null) {
            try {
                state.noteEnd(checkpoint, last.sum());
            } catch (RuntimeException e) {
                context.failJob(e);
            }
        }
    }

    @Override
    public void checkpointCoordinator(long checkpoint, CompletableFuture<byte[]> saved) {
        saved.complete(new byte[0]);
    }

    @Override
    public void resetToCheckpoint(long checkpoint, byte @Nullable [] saved) {
        last = null;
    }

    @Override
    public void subtaskReset(int subtask, long checkpoint) {
        last = null;
    }

    @Override
    public void close() {
        Drains.forget(runId);
        if (state != null && reached > 0) {
            state.noteReached(reached);
        }
    }

    @Override
    public void start() {}

    @Override
    public void handleEventFromOperator(int subtask, int attempt, OperatorEvent event) {}

    @Override
    public void executionAttemptFailed(int subtask, int attempt, @Nullable Throwable reason) {}

    @Override
    public void executionAttemptReady(int subtask, int attempt, SubtaskGateway gateway) {}

    /** Says yes once the client has written the rows; or no, after which the parcel is offered again. */
    private CompletableFuture<CoordinationResponse> offer(Parcel parcel) {
        if (parcel.id().equals(written)) {
            return completedFuture(answer(true));
        }
        waiting = parcel;
        answerToClient.complete(parcel);
        answerToRelay = soonOrElse(answer(false));
        return answerToRelay;
    }

    private CompletableFuture<CoordinationResponse> fetch(Fetch fetch) {
        written = fetch.written();
        if (!waiting.sender().isEmpty() && !waiting.id().equals(written)) {
            return completedFuture(waiting);
        }
        waiting = Parcel.NONE;
        answerToRelay.complete(answer(true));
        answerToClient = soonOrElse(Parcel.NONE);
        return answerToClient;
    }

    private static CompletableFuture<CoordinationResponse> soonOrElse(CoordinationResponse fallback) {
        return new CompletableFuture<CoordinationResponse>()
                .completeOnTimeout(fallback, LONGEST_WAIT_MILLIS, MILLISECONDS);
    }

    /** A TaskManager reads an answer without the job's classes, so it must be of one of Flink's. */
    private static CoordinationResponse answer(boolean yes) {
        return new CollectCoordinationResponse("", yes ? 1 : 0, List.of());
    }
}
