package dev.braid.internal.bench.check;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPInputStream;

/**
 * A summary of an answer that ignores the order of rows and of fields, takes a null field as a missing one,
 * and compares numbers by value. Rows' hashes are added up, so a repeated row counts, and memory does not grow.
 */
public record Fingerprint(long rows, long sum) {
    private static final JsonFactory JSON = new JsonFactory();
    private static final long SLICE_BYTES = 8 << 20;

    /** Reads JSON Lines, which may be packed, and fails if the whole number in the field {@code orderedBy} ever goes down. */
    public static Fingerprint ofRows(Path file, Optional<String> orderedBy) throws IOException {
        if (orderedBy.isEmpty() && !isPacked(file)) {
            Optional<Fingerprint> whole = ofSlices(file, SLICE_BYTES);
            if (whole.isPresent()) {
                return whole.get();
            }
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return read(isPacked(file) ? new GZIPInputStream(bytes, 1 << 16) : bytes, orderedBy);
        } catch (JsonProcessingException e) {
            throw located(file, e);
        }
    }

    /** Reads on every core. Gives nothing if there is a fault, whose line only reading from the start can tell. */
    static Optional<Fingerprint> ofSlices(Path file, long sliceBytes) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return Optional.of(Slice.cut(channel, sliceBytes).parallelStream()
                    .map(slice -> {
                        try {
                            return read(slice, Optional.empty());
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    })
                    .reduce(
                            new Fingerprint(0, 0),
                            (one, other) -> new Fingerprint(one.rows + other.rows, one.sum + other.sum)));
        } catch (UncheckedIOException fault) {
            return Optional.empty();
        }
    }

    /** Reads CSV with a header. Cells are compared as text, and an empty one is a missing field. */
    public static Fingerprint ofCsv(Path file) throws IOException {
        long rows = 0;
        long sum = 0;
        try (CsvReader<NamedCsvRecord> records = CsvReader.builder().ofNamedCsvRecord(file)) {
            for (NamedCsvRecord record : records) {
                long fields = 0;
                for (int column = 0; column < record.getFieldCount(); column++) {
                    char[] cell = record.getField(column).toCharArray();
                    if (cell.length > 0) {
                        fields += Hashes.field(record.getHeader().get(column), Hashes.text(cell, 0, cell.length));
                    }
                }
                sum += Hashes.row(fields);
                rows++;
            }
        } catch (CsvParseException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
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

    private static Fingerprint read(InputStream lines, Optional<String> orderedBy) throws IOException {
        RowHasher hasher = new RowHasher(orderedBy);
        long rows = 0;
        long sum = 0;
        try (JsonParser parser = JSON.createParser(lines)) {
            while (parser.nextToken() != null) {
                sum += hasher.hash(parser);
                rows++;
            }
        }
        return new Fingerprint(rows, sum);
    }

    private static boolean isPacked(Path file) {
        return file.toString().endsWith(".gz");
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
