package dev.braid.internal.api.step;

import java.util.List;

/** The names by which a connector of keyed messages gives and takes their parts. */
public final class MessageParts {
    public static final String PAYLOAD = "self";
    public static final String KEY = "rawkey";
    public static final String HEADERS = "rawheaders";
    public static final String TIMESTAMP = "timestamp";
    public static final String TOMBSTONE = "tombstone";

    /** All that is metadata. */
    public static final List<String> METADATA = List.of(KEY, HEADERS, TIMESTAMP, TOMBSTONE);

    private MessageParts() {}
}
