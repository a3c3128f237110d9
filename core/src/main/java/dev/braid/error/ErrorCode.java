package dev.braid.error;

/** The kinds of error that stop a job, or keep it from starting. */
public enum ErrorCode {
    SYNTAX,
    UNKNOWN_NAME,
    UNKNOWN_COLUMN,
    UNKNOWN_FUNCTION,
    UNKNOWN_PROPERTY,
    AMBIGUOUS_NAME,
    DUPLICATE_NAME,
    MISSING_SETTING,
    INVALID_PROPERTY,
    INVALID_ARGUMENT,
    INVALID_QUERY,
    NEEDS_EVENT_TIME,
    NEEDS_BOUND,
    LIMIT_EXCEEDED,
    INPUT_NOT_FOUND,
    INPUT_UNREADABLE,
    OUTPUT_IS_INPUT,
    OUTPUT_UNWRITABLE,
    /** Whoever read the output has stopped, as {@code head} does. */
    OUTPUT_CLOSED,
    /** Another process has the state folder. */
    STATE_IN_USE,
    /** What was saved does not fit the job, its inputs or its outputs, or is in a newer format. */
    STATE_MISMATCH,
    STATE_DAMAGED,
    /** A checkpoint, a journal or state past the memory budget could not be written, as on a full disk. */
    STATE_UNWRITABLE,
    CLUSTER_UNREACHABLE,
    /** A cluster has another version of Flink, or too few slots. */
    CLUSTER_UNFIT,
    /** A job was cancelled on its cluster, or failed there for a reason that is not Braid's. */
    CLUSTER_FAILED,
    /** Java code that the job was given has thrown. */
    FUNCTION_FAILED,
    OUT_OF_MEMORY,
    INTERNAL
}
