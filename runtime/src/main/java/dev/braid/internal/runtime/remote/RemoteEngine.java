package dev.braid.internal.runtime.remote;

import java.util.Optional;
import java.util.ServiceLoader;

/** Runs jobs on other machines. It is found by {@link ServiceLoader}, so that nobody else needs its classes. */
public interface RemoteEngine {
    /** Checks the job and starts it. What is wrong before anything has been changed is thrown. */
    RemoteRun submit(Submission submission);

    static Optional<RemoteEngine> installed() {
        return ServiceLoader.load(RemoteEngine.class).findFirst();
    }
}
