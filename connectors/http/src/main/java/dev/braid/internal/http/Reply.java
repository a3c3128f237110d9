package dev.braid.internal.http;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What came of one request.
 *
 * @param problem null for a success; else a phrase in lower case
 * @param mayPass whether the same request could succeed later
 * @param retryAfter how long the server asked to be left alone
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and the body is handed on without a copy.
record Reply(byte[] body, @Nullable String problem, boolean mayPass, Duration retryAfter) {
    static Reply failure(String problem, boolean mayPass) {
        return new Reply(new byte[0], problem, mayPass, Duration.ZERO);
    }
}
