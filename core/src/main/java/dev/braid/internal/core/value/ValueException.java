package dev.braid.internal.core.value;

/** A value does not suit what was asked of it. It sets one record aside, and never stops a job. */
public final class ValueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String problem;

    /** The problem is a phrase in lower case, such as "division by zero". */
    public ValueException(String problem) {
        // Every record of a file may fail, so this must be cheap: no stack trace.
        super(problem, null, false, false);
        this.problem = problem;
    }

    public String problem() {
        return problem;
    }
}
