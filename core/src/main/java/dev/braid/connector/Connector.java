package dev.braid.connector;

import java.util.List;
import java.util.Optional;

/** What source and sink connectors share. */
public interface Connector {
    /** The value of {@code TYPE} that selects this connector, in lower case. */
    String type();

    /** The properties that it takes, in upper case. A script that gives any other is refused. */
    List<String> properties();

    /**
     * If the property is text in a language of its own, such as a query, a sentence that says how to give it a value. A
     * setting may then not be put into it, where it could change the meaning.
     */
    default Optional<String> howToPassValuesTo(String property) {
        return Optional.empty();
    }

    /** Whether it takes this property, which is in upper case. One that passes some on cannot list them all. */
    default boolean takes(String property) {
        return properties().contains(property);
    }
}
