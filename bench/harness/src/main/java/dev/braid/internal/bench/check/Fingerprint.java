package dev.braid.internal.bench.check;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/**
 * A summary of a JSON Lines answer that ignores the order of rows and of fields, takes a null field as a missing one,
 * and compares numbers by value. Rows' hashes are added up, so a repeated row counts, and memory does not grow.
 */
public record Fingerprint(long rows, long sum) {
    private static final JsonFactory JSON = new JsonFactory();

    /** Reads plain rows, and fails if the whole number in the field {@code orderedBy} ever goes down. */
    public static Fingerprint ofRows(Path file, Optional<String> orderedBy) throws IOException {
        RowHasher hasher = new RowHasher(orderedBy);
        long rows = 0;
        long sum = 0;
        try (JsonParser parser = JSON.createParser(file.toFile())) {
            while (parser.nextToken() != null) {
                sum += hasher.hash(parser);
                rows++;
            }
        } catch (JsonProcessingException e) {
            throw located(file, e);
        }
        return new Fingerprint(rows, sum);
    }

    /** Reads a changelog in Debezium's format, and summarises the rows that are left at its end. */
    public static Fingerprint ofChanges(Path file) throws IOException {
        RowHasher hasher = new RowHasher(Optional.empty());
        long rows = 0;
        long sum = 0;
        try (JsonParser parser = JSON.createParser(file.toFile())) {
            while (parser.nextToken() != null) {
                for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                    int weight = switch (field) {
                        case "after" -> 1;
                        case "before" -> -1;
                        default -> 0;
                    };
                    if (parser.nextToken() == JsonToken.VALUE_NULL || weight == 0) {
                        parser.skipChildren();
                    } else {
                        sum += weight * hasher.hash(parser);
                        rows += weight;
                    }
                }
            }
        } catch (JsonProcessingException e) {
            throw located(file, e);
        }
        return new Fingerprint(rows, sum);
    }

    private static IOException located(Path file, JsonProcessingException cause) {
        String line =
                cause.getLocation() == null ? "" : ":" + cause.getLocation().getLineNr();
        return new IOException(file + line + ": " + cause.getOriginalMessage(), cause);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%,d rows with fingerprint %016x", rows, sum);
    }
}
