package dev.braid.internal.core.tally;

import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Step;

/** A writer whose output tells of the whole job, and which is therefore finished after all others. */
public interface ReportWriter extends SinkWriter {
    /** Gives the job's plan, and the step of it that this writer serves, before the first row. */
    default void introduce(Plan plan, Step write) {}

    /**
     * Gives the job's final counts, after the last parcel and just before {@link #finish}. A warning that is to be among
     * them must have been given by then, and no row may be refused afterwards.
     */
    void summarize(Tally tally);
}
