package dev.braid.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Makes requests to one URL. It follows no redirect, which would send the headers and rows somewhere else. */
final class Caller {
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofMinutes(10);

    private final URI url;
    private final String method;
    private final Duration timeout;
    private final HttpRequest.Builder template;
    private final Limits limits;

    /** Holds the client back until a request is made, so that checking a script starts no threads. */
    private static final class Shared {
        static final HttpClient CLIENT =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }

    Caller(Settings settings, String url, String method, String contentType, Limits limits) {
        this.url = parse(url, settings);
        this.method = method;
        this.timeout = settings.duration("TIMEOUT", "5s");
        this.limits = limits;
        this.template = HttpRequest.newBuilder(this.url).setHeader("Content-Type", contentType);
        settings.text("HEADERS").ifPresent(json -> addHeaders(json, settings));
    }

    /** The server, for messages. A path or query may hold a secret. */
    String server() {
        return url.getScheme() + "://" + url.getRawAuthority();
    }

    /** The time-out covers the whole exchange, the reply's body included. */
    Reply call(byte[] body) throws InterruptedException {
        HttpRequest request = template.copy()
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        ByteOutput received = new ByteOutput(256);
        CompletableFuture<HttpResponse<Void>> exchange =
                Shared.CLIENT.sendAsync(request, HttpResponse.BodyHandlers.ofByteArrayConsumer(part -> {
                    if (part.isPresent() && !isOversized(received)) {
                        received.write(part.get());
                    }
                }));
        try {
            return judge(exchange.get(timeout.toNanos(), TimeUnit.NANOSECONDS), received);
        } catch (TimeoutException e) {
            return Reply.failure("it did not answer within " + Durations.format(timeout.toNanos()), true);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            return Reply.failure(
                    cause instanceof ConnectException ? "no connection could be made" : describe(cause), true);
        } finally {
            exchange.cancel(true);
        }
    }

    private boolean isOversized(ByteOutput received) {
        return received.size() > limits.get(Limit.REQUEST_SIZE);
    }

    private Reply judge(HttpResponse<Void> response, ByteOutput received) {
        int status = response.statusCode();
        if (status / 100 != 2) {
            boolean mayPass = status == 408 || status == 429 || status >= 500;
            Duration wait = response.headers()
                    .firstValue("Retry-After")
                    .map(Caller::retryAfter)
                    .orElse(Duration.ZERO);
            return new Reply(new byte[0], "it answered " + status, mayPass, wait);
        }
        if (isOversized(received)) {
            return Reply.failure("its answer is past " + limits.describe(Limit.REQUEST_SIZE), false);
        }
        return new Reply(received.toByteArray(), null, false, Duration.ZERO);
    }

    /** Seconds, or a date. */
    private static Duration retryAfter(String header) {
        Duration wait;
        try {
            wait = Numbers.spelledBy(header) instanceof Long seconds
                    ? Duration.ofSeconds(seconds)
                    : Duration.between(
                            Instant.now(), ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME));
        } catch (DateTimeException e) {
            return Duration.ZERO;
        }
        return wait.compareTo(LONGEST_RETRY_AFTER) > 0 ? LONGEST_RETRY_AFTER : wait;
    }

    private static String describe(Throwable cause) {
        return Objects.requireNonNullElse(cause.getMessage(), "the connection failed");
    }

    private static URI parse(String text, Settings settings) {
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException e) {
            // The exception's own message would show the whole URL.
            throw settings.invalid("URL", "is not valid: " + e.getReason(), "Write one like https://example.com/path.");
        }
        if (url.getRawUserInfo() != null) {
            throw settings.invalid(
                    "URL", "has a password in it", "Send that in an Authorization header, with HEADERS.");
        }
        if (url.getHost() == null
                || url.getPort() > 65_535
                || !List.of("http", "https").contains(String.valueOf(url.getScheme()))) {
            throw settings.invalid("URL", "names no HTTP server", "Write one like https://example.com/path.");
        }
        return url;
    }

    private void addHeaders(String json, Settings settings) {
        byte[] bytes = json.getBytes(UTF_8);
        try {
            Object headers = json.isBlank() ? null : JsonText.read(bytes, 0, bytes.length);
            for (Map.Entry<?, ?> header :
                    Values.object(Objects.requireNonNullElse(headers, json)).entrySet()) {
                template.setHeader(
                        header.getKey().toString(), Values.text(Objects.requireNonNullElse(header.getValue(), "")));
            }
        } catch (ValueException | IllegalArgumentException mayShowASecret) {
            throw settings.invalid(
                    "HEADERS",
                    "cannot be sent",
                    "Write a JSON object, as in '{\"X-Key\": \"abc\"}', with no line breaks in its values and no Host or Content-Length.");
        }
    }
}
