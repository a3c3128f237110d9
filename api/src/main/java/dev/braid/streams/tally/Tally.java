package dev.braid.streams.tally;

import java.util.List;

/**
 * A job's counts at one moment. It is a copy, and never changes. Lists are in the order in which the topology was
 * built. Asking for a name that the job lacks fails with the names that it has.
 */
public interface Tally {
    /** The names of the sources. */
    List<String> sources();

    /** The names of the sinks. */
    List<String> sinks();

    /** How many records the source has read, malformed ones included. */
    long read(String source);

    long malformed(String source);

    long written(String sink);

    /** The names of the steps between the sources and the sinks. */
    List<String> steps();

    /** The names by which a step knows its inputs. */
    List<String> inputs(String step);

    /** How many records the step has given. */
    long out(String step);

    /** How many records of all the step's inputs had this outcome. */
    long count(String step, Outcome outcome);

    long count(String step, String input, Outcome outcome);

    /** Whether any record was malformed, late or failed. */
    boolean hasFaults();

    List<String> warnings();

    /** The same JSON as {@code braid run --tally} writes. */
    String toJson();
}
