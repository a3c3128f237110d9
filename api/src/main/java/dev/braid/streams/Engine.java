package dev.braid.streams;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.api.run.EmbeddedRunner;
import dev.braid.internal.api.run.RemoteRunner;
import dev.braid.internal.api.run.Runner;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/** What runs a job. The choice changes neither its set of results nor its tally. It never changes. */
public abstract sealed class Engine {
    private Engine() {}

    /** This process, in which one thread runs the steps. It is the default. */
    public static Engine embedded() {
        return new Embedded();
    }

    /**
     * Apache Flink, for which {@code dev.braid:braid-flink} must be on the class path. Until it is given a {@link
     * Flink#cluster}, the job starts one within this process.
     */
    public static Flink flink() {
        return new Flink(new RemoteRunner.Venue(null, null, Map.of()));
    }

    abstract Runner runnerOf(Topology topology, Properties properties);

    private static final class Embedded extends Engine {
        @Override
        Runner runnerOf(Topology topology, Properties properties) {
            return new EmbeddedRunner(topology, properties);
        }
    }

    /**
     * Where and how widely a job runs on Flink. Each task calls its own copy of the job's functions, and of all that
     * they capture. State is kept where the job's {@code state.dir} says, which every machine must reach. Each method
     * gives a new one.
     */
    public static final class Flink extends Engine {
        private final RemoteRunner.Venue venue;

        private Flink(RemoteRunner.Venue venue) {
            this.venue = venue;
        }

        /** The {@code HOST:PORT} of a session cluster's REST endpoint. This program's classes are sent to it. */
        public Flink cluster(String address) {
            return new Flink(
                    new RemoteRunner.Venue(requireNonNull(address, "address"), venue.parallelism(), venue.options()));
        }

        /** The most tasks that a step has: by default 1 on a cluster, and in this process one for each core. A job with
         * state may go on with another number. */
        public Flink parallelism(int tasks) {
            if (tasks < 1) {
                throw new IllegalArgumentException("The parallelism must be at least 1, and is " + tasks + ".");
            }
            return new Flink(new RemoteRunner.Venue(venue.cluster(), tasks, venue.options()));
        }

        /** One of Flink's own settings, such as {@code state.backend.type}. */
        public Flink option(String name, String value) {
            Map<String, String> options = new HashMap<>(venue.options());
            options.put(requireNonNull(name, "name"), requireNonNull(value, "value"));
            return new Flink(new RemoteRunner.Venue(venue.cluster(), venue.parallelism(), options));
        }

        @Override
        Runner runnerOf(Topology topology, Properties properties) {
            return new RemoteRunner(topology, properties, venue);
        }
    }
}
