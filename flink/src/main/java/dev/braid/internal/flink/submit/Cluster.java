package dev.braid.internal.flink.submit;

import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.program.ClusterClient;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** Where one job runs, for as long as its client needs it. */
public interface Cluster extends AutoCloseable {
    ClusterClient<?> client();

    /** Refuses a state that another job is using. */
    void claim(StateStore state) throws Exception;

    /** Refuses a job that it has no room for, and adds what it needs to run one. */
    void admit(StreamGraph job) throws Exception;

    /** A sentence for each of the latest failures that the job was started again after, the oldest first. */
    List<String> setbacks(JobID job) throws ExecutionException, InterruptedException;

    boolean outlastsClient();

    @Override
    void close();
}
