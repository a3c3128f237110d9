package dev.braid.internal.file;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Source;
import dev.braid.connector.SourceConnector;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.csv.CsvInput;
import dev.braid.internal.formats.csv.CsvRecords;
import dev.braid.internal.formats.json.JsonRecords;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.read.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Opens a file, a folder, a glob, a pipe or standard input. */
public final class FileSourceConnector implements SourceConnector {
    /** For each job, the source that reads its standard input. A second would get some of the records at random. */
    private final Map<Environment, String> standardInputReaders = new WeakHashMap<>();

    @Override
    public String type() {
        return "file";
    }

    @Override
    public List<String> properties() {
        return List.of("DATASOURCE", "FORMAT", "DELIMITER", "FINITE", "FOLLOW");
    }

    @Override
    public Source open(Endpoint endpoint, Environment environment) {
        String location = Properties.location(endpoint, "DATASOURCE");
        boolean finite = Properties.isSwitched(endpoint, "FINITE", "false", "true");
        FileFormat given = FileFormat.given(endpoint, FileFormat.READABLE);
        if (Properties.isSwitched(endpoint, "FOLLOW", "false", "true")) {
            return follow(location, given, endpoint, environment);
        }
        List<Input> inputs = new ArrayList<>();
        List<FileFormat> formats = new ArrayList<>();
        List<Path> files = new ArrayList<>();
        if (location.equals(Properties.STANDARD_STREAM)) {
            claimStandardInput(endpoint, environment);
            formats.add(given != null ? given : FileFormat.JSON);
            inputs.add(new StreamInput(location, environment.standardInput(), !finite));
        } else {
            for (Map.Entry<String, Path> file :
                    FileFinder.find(endpoint.baseFolder(), location).entrySet()) {
                formats.add(given != null ? given : formatOf(file.getKey(), file.getValue(), location));
                inputs.add(input(file.getKey(), file.getValue()));
                files.add(file.getValue());
            }
        }
        return new FileSource(inputs, files, records(inputs, formats, endpoint, environment));
    }

    private static Source follow(
            String location, @Nullable FileFormat given, Endpoint endpoint, Environment environment) {
        Path path = location.equals(Properties.STANDARD_STREAM)
                ? null
                : FileFinder.find(endpoint.baseFolder(), location).get(location);
        if (path == null
                || isStream(path)
                || FileFormat.isCompressed(location)
                || Properties.isSwitched(endpoint, "FINITE", "false", "true")) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "'" + location + "' cannot be followed.",
                    "FOLLOW takes one ordinary file: not a folder, pattern, pipe or .gz, and not with FINITE.");
        }
        List<FileFormat> formats = List.of(given != null ? given : formatOf(location, path, location));
        return new FollowedFile(location, path, input -> records(List.of(input), formats, endpoint, environment));
    }

    private synchronized void claimStandardInput(Endpoint endpoint, Environment environment) {
        String earlier = standardInputReaders.putIfAbsent(environment, endpoint.name());
        if (earlier != null && !earlier.equals(endpoint.name())) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "Both '" + earlier + "' and '" + endpoint.name() + "' read standard input.",
                    "Declare one stream for it, and use that stream twice.");
        }
    }

    private static FileFormat formatOf(String name, Path path, String location) {
        FileFormat format = FileFormat.ofFile(name);
        if (format != null) {
            return format;
        }
        if (isStream(path)) {
            return FileFormat.JSON;
        }
        String otherwise = name.equals(location) ? "" : ", or leave the file out with a pattern such as *.csv";
        throw FileFormat.unknownExtension(name, FileFormat.READABLE, otherwise);
    }

    /** On some systems, every opening of a descriptor's path shares one position, even in a regular file. */
    private static boolean isStream(Path path) {
        return !Files.isRegularFile(path) || path.startsWith("/dev/fd") || path.startsWith("/dev/stdin");
    }

    private static Input input(String name, Path path) {
        if (!Files.isReadable(path)) {
            throw new BraidException(
                    ErrorCode.INPUT_UNREADABLE,
                    "You are not allowed to read '" + name + "'.",
                    "Check its permissions.");
        }
        FileInput file = new FileInput(name, path);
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

    private static Records records(
            List<Input> inputs, List<FileFormat> formats, Endpoint endpoint, Environment environment) {
        boolean delimited = formats.get(0).isDelimited();
        boolean delimiterIsGiven = endpoint.property("DELIMITER").isPresent();
        List<CsvInput> csvInputs = new ArrayList<>();
        for (int part = 0; part < inputs.size(); part++) {
            if (formats.get(part).isDelimited() != delimited) {
                throw new BraidException(
                        ErrorCode.INVALID_PROPERTY,
                        "'" + inputs.get(0).name() + "' and '"
                                + inputs.get(part).name() + "' differ in format.",
                        "Read each kind with a pattern of its own, such as *.csv, and combine them with UNION ALL.");
            }
            csvInputs.add(new CsvInput(inputs.get(part), formats.get(part).delimiter(endpoint), delimiterIsGiven));
        }
        return delimited ? new CsvRecords(csvInputs, environment) : new JsonRecords(inputs, environment.limits());
    }
}
