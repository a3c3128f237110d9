package dev.braid.internal.runtime.remote;

import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.Tally;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** Runs jobs on other machines. It is found by {@link ServiceLoader}, so that nobody else needs its classes. */
public interface RemoteEngine {
    /** Checks the job and starts it. What is wrong before anything has been changed is thrown. */
    RemoteRun submit(Submission submission);

    /** As {@link #submit}, but it leaves the job to its cluster. It gives the job's id there, unless the job had already ended. */
    Optional<String> launch(Submission submission);

    /**
     * Runs the job of a jar that the engine's own launcher has started, which decides the cluster and the parallelism.
     *
     * @return nothing if the launcher does not wait for the job
     */
    Optional<Tally> runPackaged(Submission submission);

    /** Refuses what {@link #launch} would refuse without asking a cluster, and changes nothing. */
    void checkLaunch(Submission submission);

    /** Writes a jar for {@link #runPackaged}, with this process's classes and further files by their names. */
    void writeJar(Path jar, Class<?> main, Map<String, byte[]> files) throws IOException;

    /** A line for each step, on how it would be spread over tasks. It refuses a plan that cannot run there. */
    List<String> explain(Plan plan, Connectors connectors);

    static Optional<RemoteEngine> installed() {
        return ServiceLoader.load(RemoteEngine.class).findFirst();
    }
}
