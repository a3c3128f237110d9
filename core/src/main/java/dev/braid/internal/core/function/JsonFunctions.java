package dev.braid.internal.core.function;

import static dev.braid.internal.core.function.ScalarFunction.unary;
import static dev.braid.internal.core.function.ScalarFunction.withPattern;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.function.ScalarFunction.Trait;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.JsonWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that write, read and search JSON, or lay it out as other text. */
final class JsonFunctions {
    static final List<ScalarFunction> ALL = List.of(
            unary("to_json(value)", JsonWriter::toJson).with(Trait.TAKES_RECORDS),
            unary("parse_json(text)", JsonFunctions::parse),
            search(
                    "json_path_exists(value, path)",
                    found -> found instanceof List<?> all ? !all.isEmpty() : found != null),
            search("json_path_query(value, path)", found -> found),
            search("json_path_query_first(value, path)", JsonFunctions::first));

    private interface Answer {
        @Nullable
        Object from(@Nullable Object found);
    }

    private JsonFunctions() {}

    private static ScalarFunction search(String signature, Answer answer) {
        return withPattern(signature, JsonSearch::new, (path, arguments) -> {
                    Object document = arguments[0] instanceof String ? parse(arguments[0]) : arguments[0];
                    return answer.from(document == null ? null : path.findIn(document));
                })
                .with(Trait.TAKES_RECORDS);
    }

    private static @Nullable Object first(@Nullable Object found) {
        if (found instanceof List<?> all) {
            return all.isEmpty() ? null : all.get(0);
        }
        return found;
    }

    private static @Nullable Object parse(Object value) {
        return JsonText.parse(new String(Casts.bytes(value), UTF_8));
    }
}
