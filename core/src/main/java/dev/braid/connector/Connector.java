package dev.braid.connector;

import java.util.List;

/** What source and sink connectors share. */
public interface Connector {
    /** The value of {@code TYPE} that selects this connector, in lower case. */
    String type();

    /** The properties that it takes, in upper case. A script that gives any other is refused. */
    List<String> properties();
}
