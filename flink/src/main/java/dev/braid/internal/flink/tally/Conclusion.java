package dev.braid.internal.flink.tally;

import java.io.Serializable;

/** Has the last word on the counts of a job that has ended or been stopped, once every other task has closed. */
public interface Conclusion extends Serializable {
    Report conclude(Report sum, ClassLoader classes) throws InterruptedException;
}
