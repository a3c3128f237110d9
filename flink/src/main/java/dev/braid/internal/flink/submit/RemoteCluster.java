package dev.braid.internal.flink.submit;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.text.Counts;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.program.ClusterClient;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.runtime.JobException;
import org.apache.flink.runtime.client.JobStatusMessage;
import org.apache.flink.runtime.rest.handler.legacy.messages.ClusterOverviewWithVersion;
import org.apache.flink.runtime.rest.messages.ClusterConfigurationInfoHeaders;
import org.apache.flink.runtime.rest.messages.EmptyMessageParameters;
import org.apache.flink.runtime.rest.messages.EmptyRequestBody;
import org.apache.flink.runtime.rest.messages.JobExceptionsHeaders;
import org.apache.flink.runtime.rest.messages.JobExceptionsInfoWithHistory.ExceptionInfo;
import org.apache.flink.runtime.rest.messages.job.JobExceptionsMessageParameters;
import org.apache.flink.runtime.rest.util.RestClientException;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A session cluster, by its REST endpoint. */
public final class RemoteCluster implements Cluster {
    private static final Duration FIRST_ANSWER = Duration.ofSeconds(10);

    /** A job that has just ended gives its slots back a moment later. */
    private static final Duration WAIT_FOR_SLOTS = Duration.ofSeconds(3);

    /** Kinds of cluster that start TaskManagers as jobs need them. */
    private static final Set<String> ELASTIC = Set.of("kubernetes-session", "yarn-session");

    private static final String CAUSE = "Caused by: ";

    private final String address;
    private final Configuration settings;
    private final RestClusterClient<String> client;
    private @Nullable Path looseClasses;

    /** Refuses one that does not answer, or has another version of Flink. */
    public RemoteCluster(String address, Configuration given) throws Exception {
        URI parsed = parse(address);
        this.address = address;
        this.settings = new Configuration(given)
                .set(RestOptions.ADDRESS, parsed.getHost())
                .set(RestOptions.PORT, parsed.getPort());
        checkVersion(firstAnswer().getVersion());
        this.client = new RestClusterClient<>(settings, address);
    }

    @Override
    public ClusterClient<?> client() {
        return client;
    }

    @Override
    public void claim(StateStore state) throws Exception {
        List<String> runs = state.runs();
        for (JobStatusMessage job : client.listJobs().get()) {
            if (!job.getJobState().isGloballyTerminalState()
                    && runs.contains(job.getJobId().toHexString())) {
                throw new BraidException(
                        ErrorCode.STATE_IN_USE,
                        "The job " + job.getJobId() + " on " + address + " is using '" + state.given() + "'.",
                        "Stop it first, with 'flink stop -p " + state.savepointsFolder() + " " + job.getJobId()
                                + "', or give this one a folder of its own.");
            }
        }
    }

    @Override
    public void admit(StreamGraph job) throws Exception {
        checkSlots(job.getStreamNodes().stream()
                .mapToInt(StreamNode::getParallelism)
                .max()
                .orElse(1));
        if (settings.contains(PipelineOptions.JARS)) {
            settings.get(PipelineOptions.JARS).forEach(jar -> job.addJar(new org.apache.flink.core.fs.Path(jar)));
        } else {
            looseClasses = Files.createTempFile("braid-job-", ".jar");
            for (Path jar : JobClasses.ofThisProcess().asJars(looseClasses)) {
                job.addJar(new org.apache.flink.core.fs.Path(jar.toUri()));
            }
        }
    }

    @Override
    public List<String> setbacks(JobID job) throws ExecutionException, InterruptedException {
        JobExceptionsMessageParameters ofJob = new JobExceptionsMessageParameters();
        ofJob.jobPathParameter.resolve(job);
        return client
                .sendRequest(JobExceptionsHeaders.getInstance(), ofJob, EmptyRequestBody.getInstance())
                .get()
                .getExceptionHistory()
                .getEntries()
                .stream()
                // That one says that the job is not started again.
                .filter(failure -> !failure.getExceptionName().equals(JobException.class.getName()))
                .sorted(Comparator.comparingLong(ExceptionInfo::getTimestamp))
                .map(RemoteCluster::describe)
                .toList();
    }

    @Override
    public boolean outlastsClient() {
        return true;
    }

    @Override
    public void close() {
        client.close();
        try {
            if (looseClasses != null) {
                Files.deleteIfExists(looseClasses);
            }
        } catch (IOException ignored) {
            // It is among the system's temporary files.
        }
    }

    private static String describe(ExceptionInfo failure) {
        List<String> causes = failure.getStacktrace()
                .lines()
                .filter(line -> line.startsWith(CAUSE))
                .toList();
        String root = causes.isEmpty()
                ? failure.getStacktrace().lines().findFirst().orElse("")
                : causes.get(causes.size() - 1).substring(CAUSE.length());
        return "Flink starts the job again, after a failure at " + Instant.ofEpochMilli(failure.getTimestamp()) + ": "
                + root.replaceFirst("^([\\w$]+(\\.[\\w$]+)+: )+", "");
    }

    private static URI parse(String address) {
        try {
            URI parsed = new URI("http://" + address);
            if (address.equals(parsed.getHost() + ":" + parsed.getPort())
                    && parsed.getPort() >= 1
                    && parsed.getPort() <= 65_535) {
                return parsed;
            }
        } catch (URISyntaxException refusedBelow) {
            // As one with no port is.
        }
        throw new BraidException(
                ErrorCode.INVALID_ARGUMENT,
                "'" + address + "' is not a cluster's address.",
                "Give the HOST:PORT of its REST endpoint, such as jobmanager:8081.");
    }

    /** Flink's client would try for a minute, which is right only once the cluster is known to be there. */
    private ClusterOverviewWithVersion firstAnswer() throws Exception {
        Configuration once = new Configuration(settings).set(RestOptions.RETRY_MAX_ATTEMPTS, 0);
        try (RestClusterClient<String> impatient = new RestClusterClient<>(once, address)) {
            return impatient.getClusterOverview().get(FIRST_ANSWER.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw unreachable("nothing answered in " + FIRST_ANSWER.toSeconds() + "s", e);
        } catch (ExecutionException e) {
            boolean hasAnswered =
                    ExceptionUtils.findThrowable(e, RestClientException.class).isPresent();
            throw unreachable(hasAnswered ? "it does not answer as Flink does" : FlinkFaults.reasonOf(e), e);
        }
    }

    private BraidException unreachable(String reason, Exception cause) {
        return new BraidException(
                        ErrorCode.CLUSTER_UNREACHABLE,
                        "No Flink cluster can be reached at " + address + ": " + reason + ".",
                        "Check that it is running, and that this is the port of its REST endpoint and dashboard.")
                .causedBy(cause);
    }

    /** Flink keeps a job's graph readable only within a minor version. */
    private void checkVersion(String version) {
        String own = minorOf(EnvironmentInformation.getVersion());
        if (!minorOf(version).equals(own)) {
            throw new BraidException(
                    ErrorCode.CLUSTER_UNFIT,
                    "The cluster at " + address + " runs Flink " + version + ", and Braid is built for " + own + ".",
                    "Use a cluster of Flink " + own + ".x.");
        }
    }

    private static String minorOf(String version) {
        return version.replaceFirst("^(\\d+\\.\\d+).*", "$1");
    }

    /** Flink itself would accept the job, and fail it after five minutes. */
    private void checkSlots(int needed) throws Exception {
        long deadline = System.nanoTime() + WAIT_FOR_SLOTS.toNanos();
        ClusterOverviewWithVersion overview = client.getClusterOverview().get();
        if (overview.getNumSlotsAvailable() >= needed || isElastic()) {
            return;
        }
        while (overview.getNumSlotsTotal() >= needed && System.nanoTime() - deadline < 0) {
            TimeUnit.MILLISECONDS.sleep(100);
            overview = client.getClusterOverview().get();
            if (overview.getNumSlotsAvailable() >= needed) {
                return;
            }
        }
        int free = overview.getNumSlotsAvailable();
        throw new BraidException(
                ErrorCode.CLUSTER_UNFIT,
                "The job needs " + Counts.of(needed, "slot") + ", and the cluster at " + address + " has " + free
                        + " free of " + overview.getNumSlotsTotal() + ".",
                (free > 0 ? "Lower the parallelism to " + free + ", or add" : "Add") + " TaskManagers.");
    }

    private boolean isElastic() throws Exception {
        return client
                .sendRequest(
                        ClusterConfigurationInfoHeaders.getInstance(),
                        EmptyMessageParameters.getInstance(),
                        EmptyRequestBody.getInstance())
                .get()
                .stream()
                .anyMatch(entry -> entry.getKey().equals("execution.target") && ELASTIC.contains(entry.getValue()));
    }
}
