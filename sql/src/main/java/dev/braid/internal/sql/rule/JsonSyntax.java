package dev.braid.internal.sql.rule;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/** Checks the JSON of a rule or ruleset. The parser's own words are left out, as they quote what may be a password. */
final class JsonSyntax {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .build();

    private JsonSyntax() {}

    static void check(String subject, byte[] json, Limits limits) {
        try (JsonParser parser = FACTORY.createParser(new String(json, UTF_8))) {
            try {
                readOneValue(subject, parser, limits);
                if (parser.nextToken() != null) {
                    throw error(subject, parser, "more follows the end of the JSON", "Remove it.");
                }
            } catch (IOException e) {
                throw error(subject, parser, "the JSON is not valid", "Check its commas, quotes and brackets.");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void readOneValue(String subject, JsonParser parser, Limits limits) throws IOException {
        Deque<Set<String>> keys = new ArrayDeque<>();
        do {
            JsonToken token = parser.nextToken();
            if (token == null) {
                throw error(subject, parser, "there is no JSON", "Write an object.");
            }
            if (token.isStructStart()) {
                keys.push(new HashSet<>());
            } else if (token.isStructEnd()) {
                keys.pop();
            } else if (token == JsonToken.FIELD_NAME && !keys.element().add(parser.currentName())) {
                throw error(subject, parser, "the key '" + parser.currentName() + "' is given twice", "Remove one.");
            } else if (token.isNumeric() && !Double.isFinite(parser.getDoubleValue())) {
                throw error(subject, parser, "a number is out of range", "Write it as a text, in quotes.");
            }
            if (keys.size() > limits.get(Limit.NESTING)) {
                throw new BraidException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "In " + subject + ", the JSON is nested deeper than " + limits.describe(Limit.NESTING) + ".",
                        Limits.howToRaise(Limit.NESTING));
            }
        } while (!keys.isEmpty());
    }

    private static BraidException error(String subject, JsonParser parser, String problem, String fix) {
        JsonLocation at = parser.currentLocation();
        return new BraidException(
                ErrorCode.SYNTAX,
                "In " + subject + ", at line " + at.getLineNr() + ", column " + at.getColumnNr() + ", " + problem + ".",
                fix);
    }
}
