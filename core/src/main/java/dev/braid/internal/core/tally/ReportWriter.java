package dev.braid.internal.core.tally;

import dev.braid.connector.SinkWriter;

/** A writer whose output tells of the whole job, and which is therefore finished after all others. */
public interface ReportWriter extends SinkWriter {
    /**
     * Gives the job's final counts, after the last parcel and just before {@link #finish}. A warning that is to be among
     * them must have been given by then, and no row may be refused afterwards.
     */
    void summarize(Tally tally);
}
