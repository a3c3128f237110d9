package dev.braid.internal.http;

import java.util.Map;

/** What a sender is told. */
record Answer(int status, String text, Map<String, String> headers) {
    static final Answer UNAUTHORIZED =
            new Answer(401, "Give the token as 'Authorization: Bearer ...'.", Map.of("WWW-Authenticate", "Bearer"));
    static final Answer NOT_FOUND = new Answer(404, "No stream takes requests to this path.");

    static final Answer STOPPING = new Answer(
            503,
            "The job is starting, stopping or has just stopped, and did not take this. Send it again.",
            Map.of("Retry-After", "1"));
    static final Answer BEHIND =
            new Answer(429, "A job is behind, and none took this. Send it again.", Map.of("Retry-After", "1"));
    static final Answer NOT_KEPT = new Answer(
            503, "A job could not write this to its journal, and stops. Send it again.", Map.of("Retry-After", "1"));

    Answer(int status, String text) {
        this(status, text, Map.of());
    }
}
