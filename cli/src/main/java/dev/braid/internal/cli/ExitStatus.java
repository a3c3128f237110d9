package dev.braid.internal.cli;

/** The command's exit statuses. */
final class ExitStatus {
    static final int DONE = 0;
    static final int FAILED = 1;

    /** Nothing was run or overwritten. */
    static final int REFUSED = 2;

    static final int FAULTY_RECORDS = 3;
    static final int BREAKS = 4;

    private ExitStatus() {}
}
