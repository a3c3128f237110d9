package dev.braid.internal.http;

import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the properties that say where a request goes and what it carries, and builds it. */
final class Requests {
    private static final String EXAMPLE = "Write one like https://example.com/path.";

    private Requests() {}

    static URI url(EndpointSettings settings, String text) {
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException e) {
            // The exception's own message would show the whole URL.
            throw settings.invalid("URL", "is not valid: " + e.getReason(), EXAMPLE);
        }
        if (url.getRawUserInfo() != null) {
            throw settings.invalid(
                    "URL", "has a password in it", "Send that in an Authorization header, with HEADERS.");
        }
        if (url.getHost() == null
                || url.getPort() > 65_535
                || !List.of("http", "https").contains(String.valueOf(url.getScheme()))) {
            throw settings.invalid("URL", "names no HTTP server", EXAMPLE);
        }
        return url;
    }

    static Map<String, String> headers(EndpointSettings settings) {
        Map<String, String> headers = new LinkedHashMap<>();
        try {
            Object given = JsonText.parse(settings.text("HEADERS").orElse("{}"));
            Values.object(requireNonNullElse(given, Map.of()))
                    .forEach((name, value) -> headers.put(name.toString(), value == null ? "" : Values.text(value)));
            headers.forEach(HttpRequest.newBuilder()::setHeader);
            return headers;
        } catch (ValueException | IllegalArgumentException mayShowASecret) {
            throw settings.invalid(
                    "HEADERS",
                    "cannot be sent",
                    "Write a JSON object, as in '{\"X-Key\": \"abc\"}', with no line breaks in its values and no Host or Content-Length.");
        }
    }

    static HttpRequest build(String method, URI url, Map<String, String> headers, BodyType type, byte[] body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url);
        if (type == BodyType.NONE) {
            request.method(method, HttpRequest.BodyPublishers.noBody());
        } else {
            request.method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                    .setHeader("Content-Type", type.contentType);
        }
        headers.forEach(request::setHeader);
        return request.build();
    }
}
