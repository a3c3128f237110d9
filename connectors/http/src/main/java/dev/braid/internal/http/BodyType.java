package dev.braid.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The values of BODYTYPE. */
enum BodyType {
    JSON("application/json"),
    NONE(""),
    TEXT("text/plain; charset=utf-8"),
    FORM("application/x-www-form-urlencoded; charset=utf-8"),
    HTML("text/html; charset=utf-8"),
    XML("application/xml"),
    JAVASCRIPT("application/javascript"),
    BINARY("application/octet-stream");

    final String contentType;

    BodyType(String contentType) {
        this.contentType = contentType;
    }

    static Optional<BodyType> given(EndpointSettings settings) {
        String[] names = Stream.of(values())
                .map(type -> type.name().toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
        return settings.text("BODYTYPE")
                .map(unused -> valueOf(settings.choice("BODYTYPE", names).toUpperCase(Locale.ROOT)));
    }

    /** A form is made of a JSON object's fields, and other text is taken to be one already. */
    byte[] encode(byte[] payload) {
        if (this != FORM) {
            return payload;
        }
        String text = new String(payload, UTF_8).strip();
        if (text.startsWith("[")) {
            throw new ValueException("a form holds one row, not an array, so it needs SENDSINGLE");
        }
        if (!text.startsWith("{") || !(JsonText.parse(text) instanceof Map<?, ?> fields)) {
            return payload;
        }
        StringJoiner form = new StringJoiner("&");
        fields.forEach((name, value) -> form.add(URLEncoder.encode(name.toString(), UTF_8) + "="
                + URLEncoder.encode(value == null ? "" : Values.text(value), UTF_8)));
        return form.toString().getBytes(UTF_8);
    }
}
