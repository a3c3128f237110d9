package dev.braid.internal.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.internal.formats.read.Oversize;
import dev.braid.internal.formats.text.Utf8;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** The slow path from one JSON object to a row. It has the last word on whether a record is malformed, and says why. */
final class JacksonDecoder {
    private final int part;
    private final Limits limits;
    private final FieldTargets targets;
    private final FoundValues found;
    private final JsonFactory factory;

    JacksonDecoder(int part, Selection selection, Limits limits) {
        this.part = part;
        this.limits = limits;
        targets = new FieldTargets(selection);
        found = new FoundValues(selection);
        factory = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(limits.get(Limit.NESTING))
                        .maxNumberLength(Integer.MAX_VALUE)
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .build())
                .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                .build();
    }

    void decode(byte[] bytes, int from, int to, long line, RecordSink records) {
        found.clear();
        Limit passed = Limit.RECORD_SIZE;
        if (to - from <= limits.get(Limit.RECORD_SIZE)) {
            try {
                String problem = problemIn(bytes, from, to);
                if (problem == null) {
                    found.moveTo(records.begin(part, line), bytes, from, to, true);
                    records.commit(bytes, from, to);
                } else {
                    records.malformed(part, line, Utf8.decode(bytes, from, to), problem);
                }
                return;
            } catch (PastLimit e) {
                passed = e.limit;
            }
        }
        records.malformed(part, line, Utf8.excerpt(bytes, from, to), Oversize.detail(limits, passed));
    }

    private @Nullable String problemIn(byte[] bytes, int from, int to) throws PastLimit {
        // A record may be many MiB, so its text is not copied again.
        CharBuffer text;
        try {
            // Jackson's own decoder lets overlong forms and surrogates through.
            text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from));
        } catch (CharacterCodingException e) {
            return "the record is not valid UTF-8; name the file's encoding with ENCODING";
        }
        try (JsonParser parser = factory.createParser(text.array(), 0, text.length())) {
            JsonToken first = parser.nextToken();
            if (first != JsonToken.START_OBJECT) {
                return JsonProblems.notAnObject(first);
            }
            findValues(parser, new Offsets(text, from));
            int end = (int) parser.currentLocation().getCharOffset();
            boolean onlySpaceFollows = text.chars().skip(end).allMatch(next -> " \t\r\n".indexOf(next) >= 0);
            return onlySpaceFollows ? null : JsonProblems.trailingText(text.toString(), end);
        } catch (StreamConstraintsException e) {
            throw new PastLimit(Limit.NESTING);
        } catch (IOException e) {
            return JsonProblems.explain(e, text.toString());
        }
    }

    private void findValues(JsonParser parser, Offsets offsets) throws IOException, PastLimit {
        int count = 0;
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            if (++count > limits.get(Limit.COLUMNS)) {
                throw new PastLimit(Limit.COLUMNS);
            }
            String name = parser.currentName();
            JsonToken token = parser.nextToken();
            int start = (int) parser.currentTokenLocation().getCharOffset();
            int end;
            if (token.isStructStart() || token == JsonToken.VALUE_STRING) {
                parser.skipChildren().finishToken();
                end = (int) parser.currentLocation().getCharOffset();
            } else {
                end = start + parser.getTextLength();
            }
            int kind = kind(token, offsets.text.subSequence(start, end));
            found.put(targets.of(name), kind, offsets.byteAt(start), offsets.byteAt(end));
        }
    }

    private static int kind(JsonToken token, CharSequence spelling) {
        return switch (token) {
            case VALUE_NULL -> JsonScanner.NULL;
            case VALUE_TRUE, VALUE_FALSE -> JsonScanner.BOOLEAN;
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> JsonScanner.NUMBER;
            case VALUE_STRING -> {
                if (spelling.chars().anyMatch(unit -> unit == '\\')) {
                    yield JsonScanner.ESCAPED_STRING;
                }
                yield spelling.chars().allMatch(unit -> unit <= '~')
                        ? JsonScanner.PLAIN_STRING
                        : JsonScanner.UNICODE_STRING;
            }
            default -> JsonScanner.NESTED;
        };
    }

    /** Turns rising indexes into the text into indexes into the bytes that it came from. */
    private static final class Offsets {
        private final CharBuffer text;
        private int charIndex;
        private int byteIndex;

        Offsets(CharBuffer text, int firstByte) {
            this.text = text;
            byteIndex = firstByte;
        }

        int byteAt(int index) {
            for (; charIndex < index; charIndex++) {
                char unit = text.get(charIndex);
                byteIndex += unit < 0x80 ? 1 : unit < 0x800 || Character.isSurrogate(unit) ? 2 : 3;
            }
            return byteIndex;
        }
    }

    private static final class PastLimit extends Exception {
        private static final long serialVersionUID = 1;

        private final Limit limit;

        PastLimit(Limit limit) {
            super(null, null, false, false);
            this.limit = limit;
        }
    }
}
