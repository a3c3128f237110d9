package dev.braid.internal.core.value;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the JSON text that a row carries unopened, once an expression looks inside it. */
public final class JsonText {
    // The decoder has already held the text to the job's limits.
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    /** Its default limits bound how deep a value can nest. */
    private static final JsonFactory CHECKER = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    private JsonText() {}

    /** Reads text that no decoder has checked. */
    public static @Nullable Object parse(String json) {
        if (!isOneValue(json)) {
            throw new ValueException(Values.describe(json) + " is not JSON, or nests too deeply");
        }
        byte[] bytes = json.getBytes(UTF_8);
        return readWithParser(bytes, 0, bytes.length);
    }

    /** Of two members with one name, the later wins. */
    public static @Nullable Object read(byte[] bytes, int from, int to) {
        // Making a parser takes ten times as long as reading a short string or a number does.
        if (bytes[from] == '"') {
            return JsonEscapes.decode(bytes, from, to);
        }
        boolean isNumber = bytes[from] == '-' || (bytes[from] >= '0' && bytes[from] <= '9');
        return isNumber ? Numbers.read(bytes, from, to) : readWithParser(bytes, from, to);
    }

    static @Nullable Object readWithParser(byte[] bytes, int from, int to) {
        try (JsonParser parser = FACTORY.createParser(new String(bytes, from, to - from, UTF_8))) {
            return value(parser, parser.nextToken());
        } catch (IOException e) {
            throw new ValueException("the value is not valid JSON");
        }
    }

    private static @Nullable Object value(JsonParser parser, JsonToken token) throws IOException {
        return switch (token) {
            case START_OBJECT -> object(parser);
            case START_ARRAY -> array(parser);
            case VALUE_STRING -> parser.getText();
            case VALUE_TRUE -> true;
            case VALUE_FALSE -> false;
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
                byte[] spelling = parser.getText().getBytes(US_ASCII);
                yield Numbers.read(spelling, 0, spelling.length);
            }
            default -> null;
        };
    }

    private static Map<String, @Nullable Object> object(JsonParser parser) throws IOException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String name = parser.currentName();
            members.put(name, value(parser, parser.nextToken()));
        }
        return members;
    }

    private static List<@Nullable Object> array(JsonParser parser) throws IOException {
        List<@Nullable Object> elements = new ArrayList<>();
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            elements.add(value(parser, token));
        }
        return elements;
    }

    private static boolean isOneValue(String json) {
        try (JsonParser parser = CHECKER.createParser(json)) {
            return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
        } catch (IOException e) {
            return false;
        }
    }
}
