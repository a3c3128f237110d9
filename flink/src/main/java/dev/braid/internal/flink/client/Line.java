package dev.braid.internal.flink.client;

import dev.braid.internal.flink.wire.Envelope;
import dev.braid.internal.flink.wire.EnvelopeSerializer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.program.ClusterClient;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.runtime.operators.coordination.CoordinationResponse;

/** The client's line to its job's {@link Desk}. */
public final class Line {
    private static final long RETRY_MILLIS = 25;

    private final ClusterClient<?> cluster;
    private final JobID job;
    private final CompletableFuture<?> result;

    /** The result is complete when the job is over, however it ended. */
    public Line(ClusterClient<?> cluster, JobID job, CompletableFuture<?> result) {
        this.cluster = cluster;
        this.job = job;
        this.result = result;
    }

    /**
     * Takes the {@link Relay}'s rows until the job is over.
     *
     * @param secure is called before the job is told that the rows so far are written
     */
    public void receive(Consumer<Envelope> rows, Runnable secure) throws IOException, InterruptedException {
        EnvelopeSerializer serializer = new EnvelopeSerializer();
        ByteArrayOutputStream unread = new ByteArrayOutputStream();
        Parcel last = Parcel.NONE;
        while (!result.isDone()) {
            Parcel parcel = (Parcel) ask(new Desk.Fetch(last.id())).orElse(Parcel.NONE);
            if (parcel.sender().isEmpty()) {
                continue;
            }
            if (!last.continues() || !last.sender().equals(parcel.sender())) {
                unread.reset();
            }
            unread.writeBytes(parcel.bytes());
            if (!parcel.continues()) {
                DataInputDeserializer in = new DataInputDeserializer(unread.toByteArray());
                while (in.available() > 0) {
                    rows.accept(serializer.deserialize(in));
                }
                secure.run();
            }
            last = parcel;
        }
    }

    /** Returns when the job has heard, or is over. */
    public void askToDrain() throws InterruptedException {
        Optional<CoordinationResponse> unused = ask(new Desk.Drain());
    }

    /** A job that starts or recovers cannot answer, so it is asked until it does, or with no answer until it is over. */
    private Optional<CoordinationResponse> ask(CoordinationRequest request) throws InterruptedException {
        while (!result.isDone()) {
            CompletableFuture<CoordinationResponse> answer = cluster.sendCoordinationRequest(job, Desk.UID, request);
            try {
                CompletableFuture.anyOf(answer, result).get();
                return Optional.ofNullable(answer.getNow(null));
            } catch (ExecutionException notYet) {
                TimeUnit.MILLISECONDS.sleep(RETRY_MILLIS);
            }
        }
        return Optional.empty();
    }
}
