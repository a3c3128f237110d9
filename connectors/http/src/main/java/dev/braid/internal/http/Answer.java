package dev.braid.internal.http;

import java.util.Map;

/** What a sender is told. */
record Answer(int status, String text, Map<String, String> headers) {
    Answer(int status, String text) {
        this(status, text, Map.of());
    }
}
