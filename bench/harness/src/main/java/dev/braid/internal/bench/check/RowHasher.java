package dev.braid.internal.bench.check;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Optional;

/** Hashes the flat JSON objects of one answer, and watches their order on the way. */
final class RowHasher {
    private static final long TEXT = 1;
    private static final long NUMBER = 2;
    private static final long BOOLEAN = 3;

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
            fields += hashText(hashValue(parser), name);
        }
        if (!placed) {
            throw new JsonParseException(parser, "The row has no " + orderedBy.orElseThrow() + " to be ordered by.");
        }
        // Without mixing again, values could move from one row to another and leave the answer's sum unchanged.
        return mix(fields + 1);
    }

    private void advance(JsonParser parser, String name) throws IOException {
        long current = parser.getLongValue();
        if (current < previous) {
            throw new JsonParseException(parser, name + " goes down from " + previous + " to " + current + ".");
        }
        previous = current;
    }

    private static long hashValue(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case VALUE_STRING -> hashText(TEXT, parser.getText());
            case VALUE_TRUE, VALUE_FALSE -> hashText(BOOLEAN, parser.getText());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
                hashText(NUMBER, parser.getDecimalValue().stripTrailingZeros().toString());
            default -> throw new JsonParseException(parser, "Rows with nested values cannot be compared.");
        };
    }

    private static long hashText(long seed, String text) {
        long hash = mix(seed);
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash + text.charAt(i));
        }
        return hash;
    }

    /** The finalizer of SplitMix64: each bit of the input affects every bit of the result. */
    private static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }
}
