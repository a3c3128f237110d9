package dev.braid.internal.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.value.JsonWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The part of a report that is always the same. A job's data goes only between the two halves, as JSON that is never
 * parsed as markup, and the page's policy lets nothing run or load but its own script and style.
 */
record Page(String beforeData, String afterData) {
    /** Each uses those before it. */
    private static final List<String> SCRIPTS = List.of("shared.js", "totals.js", "flow.js", "table.js", "page.js");

    static Page load() {
        String style = resource("report.css");
        String script = SCRIPTS.stream().map(Page::resource).collect(Collectors.joining("\n"));
        String[] halves = resource("report.html")
                .replace("{{style-hash}}", hash(style))
                .replace("{{script-hash}}", hash(script))
                .replace("<!-- style -->", "<style>" + style + "</style>")
                .replace("<!-- script -->", "<script type=\"module\">" + script + "</script>")
                .split("<!-- data -->", 2);
        return new Page(halves[0] + "<script type=\"application/json\" id=\"data\">", "</script>" + halves[1]);
    }

    /** JSON that cannot end its element or open a comment, since it has no {@code <}. */
    static byte[] json(Object value) {
        return guarded(JsonWriter.toJson(value));
    }

    static byte[] guarded(String json) {
        return json.replace("<", "\\u003c").getBytes(UTF_8);
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String hash(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return "sha256-" + Base64.getEncoder().encodeToString(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
