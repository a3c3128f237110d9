package dev.braid.connector;

/** A kind of input. */
public interface SourceConnector extends Connector {
    /** A property that is {@code true} if a log, such as a Kafka topic, is read as a table. No script can give it. */
    String IS_TABLE = "IS TABLE";

    /** Whether its sources have {@link Source#timeMetadata}, for checks that are made without opening one. */
    default boolean hasOwnTime() {
        return false;
    }

    /** Checks the set-up and looks at the input, without using any of it up. */
    Source open(Endpoint endpoint, Environment environment);
}
