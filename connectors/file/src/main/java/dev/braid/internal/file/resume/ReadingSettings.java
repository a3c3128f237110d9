package dev.braid.internal.file.resume;

import dev.braid.connector.Endpoint;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.StateReader;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The properties by which a source's files become records. A place is a count of records, and is another place under
 * other properties, so every bookmark has them beside it.
 */
public final class ReadingSettings {
    private static final List<String> OF_RECORDS = List.of(
            "FORMAT",
            "FILETYPE",
            "ENCODING",
            "DELIMITER",
            "HEADER_ROW",
            "HASHEADER",
            "COLUMNS",
            "EXTRA_ROWS",
            "IGNORESTARTLINES",
            "SHEET");
    private static final List<String> OF_VALUES =
            List.of("TRIM", "DECIMAL", "DATE_ORDER", "DATES", "SERIAL_DATES", "TEXT_COLUMNS");

    private final String source;
    private final List<String> settings;

    public ReadingSettings(Endpoint endpoint) {
        this.source = endpoint.name();
        this.settings = Stream.concat(OF_RECORDS.stream(), OF_VALUES.stream())
                .flatMap(property -> endpoint.property(property).map(value -> property + "=" + value).stream())
                .toList();
    }

    public byte[] bookmarkOf(byte[] place) {
        return SavedKind.INPUT.write(out -> {
            out.writeBytes(place);
            out.writeTexts(settings);
        });
    }

    public static Optional<byte[]> placeIn(Optional<byte[]> bookmark) {
        return bookmark.flatMap(SavedKind.INPUT::read).map(StateReader::readBytes);
    }

    /** Refuses a bookmark whose records were counted otherwise. */
    public void requireSameRecords(Optional<byte[]> bookmark) {
        bookmark.flatMap(SavedKind.INPUT::read).ifPresent(saved -> requireSame(OF_RECORDS, saved));
    }

    /** Also refuses one whose records had other values, as a whole file or a table must be read in one way. */
    public void requireSameValues(Optional<byte[]> bookmark) {
        requireSameRecords(bookmark);
        bookmark.flatMap(SavedKind.INPUT::read).ifPresent(saved -> requireSame(OF_VALUES, saved));
    }

    private void requireSame(List<String> properties, StateReader saved) {
        byte[] unusedPlace = saved.readBytes();
        List<String> earlier = saved.readTexts();
        for (String property : properties) {
            if (!find(property, earlier).equals(find(property, settings))) {
                throw new BraidException(
                        ErrorCode.STATE_MISMATCH,
                        "'" + source + "' has changed its " + property + " since its state was saved.",
                        "Undo that change.");
            }
        }
    }

    private static Optional<String> find(String property, List<String> settings) {
        return settings.stream()
                .filter(setting -> setting.startsWith(property + "="))
                .findFirst();
    }
}
