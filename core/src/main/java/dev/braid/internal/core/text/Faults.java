package dev.braid.internal.core.text;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;

/** Words whatever stopped a job as an error that says what to do. */
public final class Faults {
    private Faults() {}

    public static BraidException explain(Throwable failure) {
        if (failure instanceof BraidException error) {
            return error;
        }
        if (failure instanceof OutOfMemoryError) {
            return new BraidException(
                    ErrorCode.OUT_OF_MEMORY,
                    "The job needs more than the " + (Runtime.getRuntime().maxMemory() >> 20) + " MiB that it may use.",
                    "'braid explain' shows what each step keeps. Bound it in time, or allow more with BRAID_OPTS=-Xmx8g.");
        }
        return new BraidException(
                        ErrorCode.INTERNAL,
                        "Braid itself has failed: " + failure + ".",
                        "Please report it, with what --debug prints.")
                .causedBy(failure);
    }
}
