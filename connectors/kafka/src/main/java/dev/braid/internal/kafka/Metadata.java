package dev.braid.internal.kafka;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What comes with a Kafka record besides its value. */
enum Metadata {
    TOPIC,
    PARTITION,
    OFFSET,
    TIMESTAMP,
    KEY,
    HEADERS,
    TOMBSTONE,
    ROWKIND,
    RAWKEY,
    RAWHEADERS;

    static final List<String> NAMES = Stream.of(values()).map(Metadata::label).toList();

    static Metadata labelled(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT));
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
