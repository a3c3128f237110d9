package dev.braid.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The canvas's page and its files. They hold no data, so they need no token: the page asks for that. */
final class Page {
    private static final String FOLDER = "/public";
    private static final Pattern FILE = Pattern.compile("(?:/assets)?/[\\w-]+(?:\\.[\\w-]+)*\\.(js|css|svg|png|woff2)");
    private static final Map<String, String> TYPES = Map.of(
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml",
            "png", "image/png",
            "woff2", "font/woff2");
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s';"
            + " img-src 'self' data:; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none';"
            + " frame-ancestors 'none'";

    private Page() {}

    /** Returns whether the request was for one of them, and has been answered. */
    static boolean serve(Context request) {
        if (!request.method().equals(HandlerType.GET)) {
            return false;
        }
        if (request.path().equals("/")) {
            // The editor adds a style sheet of its own.
            String nonce = UUID.randomUUID().toString();
            byte[] page = read(FOLDER + "/index.html")
                    .or(() -> read("without-canvas.html"))
                    .orElseThrow();
            request.header("Content-Security-Policy", POLICY.formatted(nonce))
                    .header("Referrer-Policy", "no-referrer")
                    .contentType("text/html; charset=utf-8")
                    .result(new String(page, UTF_8).replace("CSP_NONCE", nonce).getBytes(UTF_8));
            return true;
        }
        Matcher file = FILE.matcher(request.path());
        Optional<byte[]> contents = file.matches() ? read(FOLDER + request.path()) : Optional.empty();
        if (contents.isEmpty()) {
            return false;
        }
        if (request.path().startsWith("/assets/")) {
            // Their names change with their contents.
            request.header("Cache-Control", "max-age=31536000, immutable");
        }
        request.contentType(requireNonNull(TYPES.get(file.group(1)))).result(contents.get());
        return true;
    }

    private static Optional<byte[]> read(String resource) {
        try (InputStream in = Page.class.getResourceAsStream(resource)) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
