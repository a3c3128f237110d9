package dev.braid.internal.file;

import dev.braid.connector.Endpoint;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.formats.csv.Delimiters;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The formats of files, by name and by extension. */
enum FileFormat {
    JSON,
    JSON_LINES,
    CSV,
    TSV,
    TABLE,
    PROTOBUF;

    static final List<String> READABLE = List.of("json", "jsonl", "ndjson", "csv", "tsv");

    static final List<String> WRITABLE = List.of("jsonl", "ndjson", "json", "csv", "tsv", "table");

    /** The format that the FORMAT property names, if it is given. */
    static @Nullable FileFormat given(Endpoint endpoint, List<String> allowed) {
        String name = endpoint.property("FORMAT").orElse(null);
        if (name == null) {
            return null;
        }
        // This is eKuiper's word.
        if (name.equalsIgnoreCase("delimited")) {
            return CSV;
        }
        // No extension stands for it, since it needs a SCHEMA too.
        if (name.equalsIgnoreCase("protobuf")) {
            return PROTOBUF;
        }
        if (!allowed.contains(name.toLowerCase(Locale.ROOT))) {
            throw new EndpointSettings(endpoint)
                    .invalid(
                            "FORMAT",
                            "cannot be '" + name + "'",
                            Spelling.suggest(name, Plugins.namesAfter(allowed, allowed.equals(WRITABLE))));
        }
        return named(name.toLowerCase(Locale.ROOT));
    }

    /** The format that a file's extension stands for, under any {@code .gz}. */
    static @Nullable FileFormat ofFile(String fileName) {
        String extension = extensionOf(fileName);
        return READABLE.contains(extension) ? named(extension) : null;
    }

    /** In lower case, and under any {@code .gz}; empty if the name has none. */
    static String extensionOf(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        if (isCompressed(name)) {
            name = name.substring(0, name.lastIndexOf('.'));
        }
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
    }

    static boolean isCompressed(String fileName) {
        return fileName.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    static BraidException unknownExtension(String fileName, List<String> allowed, String otherwise) {
        return new BraidException(
                ErrorCode.INVALID_PROPERTY,
                "The extension of '" + fileName + "' does not say what format it has.",
                "Set FORMAT to one of " + String.join(", ", Plugins.namesAfter(allowed, allowed.equals(WRITABLE)))
                        + otherwise + ".");
    }

    static BraidException mixture(String oneFile, String another) {
        return new BraidException(
                ErrorCode.INVALID_PROPERTY,
                "'" + oneFile + "' and '" + another + "' differ in format.",
                "Read each kind with a pattern of its own, such as *.csv, and combine them with UNION ALL.");
    }

    boolean isDelimited() {
        return this == CSV || this == TSV;
    }

    /** The DELIMITER property, else this format's own. A format that has no cells refuses the property. */
    byte delimiter(Endpoint endpoint) {
        if (endpoint.property("DELIMITER").isEmpty()) {
            return this == TSV ? (byte) '\t' : (byte) ',';
        }
        if (!isDelimited()) {
            throw new EndpointSettings(endpoint)
                    .invalid("DELIMITER", "applies only to CSV and TSV", "Remove it, or set FORMAT=\"csv\".");
        }
        return Delimiters.of(endpoint);
    }

    private static FileFormat named(String name) {
        return switch (name) {
            case "json" -> JSON;
            case "csv" -> CSV;
            case "tsv" -> TSV;
            case "table" -> TABLE;
            default -> JSON_LINES;
        };
    }
}
