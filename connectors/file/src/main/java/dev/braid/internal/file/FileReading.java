package dev.braid.internal.file;

import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Source;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.file.resume.ReadingSettings;
import dev.braid.internal.formats.csv.CsvInput;
import dev.braid.internal.formats.csv.CsvOptions;
import dev.braid.internal.formats.csv.CsvRecords;
import dev.braid.internal.formats.json.JsonRecords;
import dev.braid.internal.formats.message.MessageFormat;
import dev.braid.internal.formats.protobuf.ProtobufSchema;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.read.Records;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** How one source's files are read, whichever files those turn out to be. */
final class FileReading {
    private final Endpoint endpoint;
    private final Environment environment;
    private final String location;
    private final @Nullable FileFormat given;
    private final @Nullable ProtobufSchema schema;
    private final CsvOptions options;
    private final long skippedLines;

    FileReading(Endpoint endpoint, Environment environment) {
        this.endpoint = endpoint;
        this.environment = environment;
        EndpointSettings settings = new EndpointSettings(endpoint);
        location = Properties.location(endpoint, "DATASOURCE");
        boolean namesPlugin = settings.has("FORMAT") && Plugins.of(endpoint, location) != null;
        given = namesPlugin ? null : givenFormat(settings, FileFormat.given(endpoint, FileFormat.READABLE));
        schema = MessageFormat.schemaOf(endpoint, environment);
        options = CsvOptions.of(endpoint);
        skippedLines = settings.number("IGNORESTARTLINES", 0, 0, Long.MAX_VALUE);
    }

    String location() {
        return location;
    }

    ReadingSettings settings() {
        return new ReadingSettings(endpoint);
    }

    /** At least one file, by its name as the user would write it. */
    SortedMap<String, Path> find() {
        return FileFinder.find(endpoint.baseFolder(), location, environment);
    }

    Source source(SortedMap<String, Path> files) {
        List<Input> inputs = new ArrayList<>();
        Records ofPlugin = Plugins.records(files, endpoint, environment);
        if (ofPlugin != null) {
            files.forEach((name, path) -> inputs.add(input(name, path)));
            return new FileSource(endpoint.name(), settings(), inputs, List.copyOf(files.values()), ofPlugin);
        }
        List<FileFormat> formats = new ArrayList<>();
        files.forEach((name, path) -> {
            formats.add(formatOf(name, path));
            inputs.add(input(name, path));
        });
        return new FileSource(
                endpoint.name(), settings(), inputs, List.copyOf(files.values()), records(inputs, formats));
    }

    Source standardInput(boolean isLive) {
        Plugins.requireBuiltIn(endpoint, location);
        List<Input> inputs = List.of(new StreamInput(location, environment.standardInput(), isLive));
        return new FileSource(
                endpoint.name(),
                settings(),
                inputs,
                List.of(),
                records(inputs, List.of(requireNonNullElse(given, FileFormat.JSON))));
    }

    Source followed(Path path) {
        Plugins.requireBuiltIn(endpoint, location);
        if (schema != null) {
            throw new EndpointSettings(endpoint)
                    .invalid(
                            "FOLLOW",
                            "does not go with Protobuf",
                            "Pipe the file to standard input, as with tail -c +1 -f.");
        }
        List<FileFormat> formats = List.of(formatOf(location, path));
        return new FollowedFile(location, path, environment, settings(), input -> records(List.of(input), formats));
    }

    /** On some systems, every opening of a descriptor's path shares one position, even in a regular file. */
    static boolean isStream(Path path) {
        return !Files.isRegularFile(path) || path.startsWith("/dev/fd") || path.startsWith("/dev/stdin");
    }

    /** The content shows whether JSON is an array or lines, so those two file types mean the same. */
    private static @Nullable FileFormat givenFormat(EndpointSettings settings, @Nullable FileFormat format) {
        if (!settings.has("FILETYPE")) {
            return format;
        }
        String type = settings.choice("FILETYPE", "json", "lines", "csv");
        if (format != null && (format.isDelimited() || format == FileFormat.PROTOBUF)) {
            return format;
        }
        return type.equals("csv") ? FileFormat.CSV : FileFormat.JSON;
    }

    private FileFormat formatOf(String name, Path path) {
        FileFormat format = given != null ? given : FileFormat.ofFile(name);
        if (format != null) {
            return format;
        }
        if (isStream(path)) {
            return FileFormat.JSON;
        }
        String otherwise = name.equals(location) ? "" : ", or leave the file out with a pattern such as *.csv";
        throw FileFormat.unknownExtension(name, FileFormat.READABLE, otherwise);
    }

    private Input input(String name, Path path) {
        if (!Files.isReadable(path)) {
            throw new BraidException(
                    ErrorCode.INPUT_UNREADABLE,
                    "You are not allowed to read '" + name + "'.",
                    "Check its permissions.");
        }
        FileInput file = new FileInput(name, path, environment);
        try {
            return isStream(path) ? new StreamInput(name, file.open(Input.Purpose.READ), false) : file;
        } catch (IOException e) {
            throw new BraidException(
                            ErrorCode.INPUT_UNREADABLE,
                            "'" + name + "' cannot be read: " + e.getMessage() + ".",
                            "Check what it is and what writes to it.")
                    .causedBy(e);
        }
    }

    private Records records(List<Input> whole, List<FileFormat> formats) {
        if (endpoint.property("SHEET").isPresent()) {
            throw new EndpointSettings(endpoint).invalid("SHEET", "applies only to workbooks", "Remove it.");
        }
        List<Input> inputs = new ArrayList<>();
        boolean delimited = formats.get(0).isDelimited();
        boolean delimiterIsGiven = endpoint.property("DELIMITER").isPresent();
        List<CsvInput> csvInputs = new ArrayList<>();
        for (int part = 0; part < whole.size(); part++) {
            if (formats.get(part).isDelimited() != delimited) {
                throw FileFormat.mixture(whole.get(0).name(), whole.get(part).name());
            }
            inputs.add(skippedLines == 0 ? whole.get(part) : new WithoutStart(whole.get(part), skippedLines));
            csvInputs.add(new CsvInput(inputs.get(part), formats.get(part).delimiter(endpoint), delimiterIsGiven));
        }
        for (String property : CsvOptions.PROPERTIES) {
            if (!delimited && endpoint.property(property).isPresent()) {
                throw new EndpointSettings(endpoint)
                        .invalid(property, "does not apply to its format", "Remove it, or set FORMAT=\"csv\".");
            }
        }
        if (schema != null) {
            return schema.records(whole);
        }
        return delimited
                ? new CsvRecords(csvInputs, options, environment)
                : new JsonRecords(inputs, options.encoding(), options.formatIsGiven(), environment);
    }

    private record WithoutStart(Input input, long skippedLines) implements Input {
        @Override
        public String name() {
            return input.name();
        }

        @Override
        public boolean isLive() {
            return input.isLive();
        }

        @Override
        public long expectedSize() {
            return input.expectedSize();
        }

        @Override
        public InputStream open(Purpose purpose) throws IOException {
            return input.open(purpose);
        }
    }
}
