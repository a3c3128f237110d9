package dev.braid.internal.core.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The checks that every HTTP port of Braid makes on a request's headers. A header that is absent is null. */
public final class RequestGuard {
    private static final Pattern LOOPBACK_HOST = Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");
    private static final String BEARER = "Bearer ";

    private RequestGuard() {}

    /**
     * Why the request gets 403, as a sentence. Any web page can make its reader's browser post to loopback, directly or
     * under a name that it points there. Another address may have any name, and is kept safe by its token.
     */
    public static Optional<String> whyForbidden(
            InetAddress bind, boolean usesTls, @Nullable String host, @Nullable String origin) {
        if (bind.isLoopbackAddress()
                && host != null
                && !LOOPBACK_HOST.matcher(host).matches()) {
            return Optional.of("Address this port as localhost or 127.0.0.1.");
        }
        if (origin != null && (host == null || !origin.equalsIgnoreCase((usesTls ? "https://" : "http://") + host))) {
            return Optional.of("Requests from other sites' pages are not accepted.");
        }
        return Optional.empty();
    }

    /** Whether the header has the token, or none is needed. It takes constant time, so timing gives nothing away. */
    public static boolean isAuthorized(@Nullable String token, @Nullable String authorization) {
        if (token == null) {
            return true;
        }
        return authorization != null
                && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
                && MessageDigest.isEqual(
                        authorization.substring(BEARER.length()).strip().getBytes(UTF_8), token.getBytes(UTF_8));
    }
}
