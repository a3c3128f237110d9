package dev.braid.internal.server.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.server.registry.RequestException;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes replies. */
public final class Replies {
    private Replies() {}

    public static void error(Context request, RequestException refusal) {
        Map<String, @Nullable Object> body = new LinkedHashMap<>();
        body.put("error", (long) refusal.code());
        body.put("message", refusal.getMessage());
        json(request.status(refusal.status()), body);
    }

    static void text(Context request, String text) {
        request.contentType("text/plain; charset=utf-8").result(text.getBytes(UTF_8));
    }

    static void json(Context request, Object value) {
        jsonText(request, JsonWriter.toJson(value));
    }

    static void jsonText(Context request, String json) {
        request.contentType("application/json").result(json.getBytes(UTF_8));
    }
}
