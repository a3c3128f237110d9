package dev.braid.internal.bench.check;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Optional;

/** Hashes the flat JSON objects of one answer, and watches their order on the way. */
final class RowHasher {

    private final Optional<String> orderedBy;
    private long previous = Long.MIN_VALUE;

    RowHasher(Optional<String> orderedBy) {
        this.orderedBy = orderedBy;
    }

    /** Reads from the token that opens an object to the one that closes it. */
    long hash(JsonParser parser) throws IOException {
        if (!parser.isExpectedStartObjectToken()) {
            throw new JsonParseException(parser, "A row must be a JSON object.");
        }
        long fields = 0;
        boolean placed = orderedBy.isEmpty();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.VALUE_NULL) {
                continue;
            }
            if (!placed && name.equals(orderedBy.orElseThrow())) {
                advance(parser, name);
                placed = true;
            }
            fields += Hashes.field(name, hashValue(parser));
        }
        if (!placed) {
            throw new JsonParseException(parser, "The row has no " + orderedBy.orElseThrow() + " to be ordered by.");
        }
        return Hashes.row(fields);
    }

    private void advance(JsonParser parser, String name) throws IOException {
        long current = parser.getLongValue();
        if (current < previous) {
            throw new JsonParseException(parser, name + " goes down from " + previous + " to " + current + ".");
        }
        previous = current;
    }

    private static long hashValue(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (!token.isScalarValue()) {
            throw new JsonParseException(parser, "Rows with nested values cannot be compared.");
        }
        if (token.isBoolean()) {
            return Hashes.truth(token == JsonToken.VALUE_TRUE);
        }
        char[] characters = parser.getTextCharacters();
        int start = parser.getTextOffset();
        int end = start + parser.getTextLength();
        return token.isNumeric() ? Hashes.number(characters, start, end) : Hashes.text(characters, start, end);
    }
}
