package dev.braid.internal.file;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.Recovery;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkWriter;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.file.resume.SavedKind;
import dev.braid.internal.formats.csv.CsvStyle;
import dev.braid.internal.formats.message.MessageFormat;
import dev.braid.internal.formats.send.Address;
import dev.braid.internal.formats.send.MessageWriter;
import dev.braid.internal.formats.send.SendSettings;
import dev.braid.internal.formats.send.SendState;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Files that get messages: a rule's output, or a script's that is reshaped, rolls, or has a template for its path. */
final class RollingSink implements Sink {
    final RollingSettings rolling;
    final SendSettings sending;
    final CsvStyle style;
    final Environment environment;
    final Path baseFolder;
    final Address location;
    private final SendState state = new SendState();

    RollingSink(Endpoint endpoint, Environment environment) {
        this.environment = environment;
        baseFolder = endpoint.baseFolder();
        EndpointSettings settings = new EndpointSettings(endpoint);
        String written = Properties.location(endpoint, "PATH");
        location = Address.of(settings, "PATH", written, Address.Kind.PATH);

        FileFormat format = FileFormat.given(endpoint, FileFormat.READABLE);
        if (format == null && !settings.has("FILETYPE")) {
            format = FileFormat.ofFile(written);
        }
        rolling = RollingSettings.of(settings, format, written);
        FileFormat cells = format == FileFormat.TSV ? format : FileFormat.CSV;
        byte delimiter = (rolling.type() == RollingSettings.Type.CSV ? cells : FileFormat.JSON).delimiter(endpoint);
        style = new CsvStyle("'" + written + "'", delimiter, Properties.guardsFormulas(endpoint));

        // Messages are made as JSON even for CSV, whose lines depend on the columns that their file already has.
        Map<String, String> asJson = new HashMap<>(endpoint.properties());
        if (format != FileFormat.PROTOBUF) {
            asJson.keySet().removeAll(List.of("FORMAT", "DELIMITER"));
        }
        sending = SendSettings.of(new Endpoint(endpoint.name(), endpoint.type(), asJson, baseFolder), environment);

        if (isStandardOutput() && (rolling.rolls() || rolling.compresses())) {
            throw settings.invalid("PATH", "is standard output, which cannot roll or be compressed", "Name a file.");
        }
        for (Path file : files()) {
            environment.checkAllowed(file);
            if (Files.isDirectory(file)) {
                throw settings.invalid("PATH", "is a folder", "Give the name of a file.");
            }
            // Its first file may be begun only with its first row, long after anyone is watching.
            Path folder = file.toAbsolutePath().getParent();
            while (folder != null && !Files.exists(folder)) {
                folder = folder.getParent();
            }
            if (folder != null && !Files.isDirectory(folder)) {
                throw settings.invalid(
                        "PATH",
                        "leads through '" + folder.getFileName() + "', which is not a folder",
                        "Write elsewhere.");
            }
            if (folder != null && !Files.exists(file) && !Files.isWritable(folder)) {
                throw settings.invalid("PATH", "is in a folder that cannot be written", "Check its permissions.");
            }
        }
    }

    /** Whether the endpoint asks for anything that an ordinary output does not do. */
    static boolean isNeededFor(Endpoint endpoint) {
        return endpoint.property("PATH").orElse("").contains("{{")
                || MessageFormat.isProtobuf(endpoint)
                || !FileSinkConnector.ORDINARY_PROPERTIES.containsAll(
                        endpoint.properties().keySet());
    }

    boolean isStandardOutput() {
        return location.isFixed() && location.fixedStart().equals(Properties.STANDARD_STREAM);
    }

    @Override
    public List<Path> files() {
        return location.isFixed() && !isStandardOutput()
                ? List.of(Properties.resolve(baseFolder, location.fixedStart()))
                : List.of();
    }

    @Override
    public void recover(Recovery recovery) {
        // Only the ordinary output could cut its file back, or write the rows in its log.
        if (recovery.saved().flatMap(SavedKind.OUTPUT::read).isPresent()) {
            throw new BraidException(
                    ErrorCode.STATE_MISMATCH,
                    "The sink of " + style.outputName()
                            + " did not roll, batch or reshape its rows when the state was saved.",
                    "Undo that change, or give the sink another name and a new file.");
        }
        Recovery unused = state.recover(recovery);
    }

    @Override
    public SinkWriter start(List<Layout> layouts) {
        RollingFiles files = new RollingFiles(this, layouts.stream().anyMatch(Layout.Results.class::isInstance));
        SinkWriter writer = new MessageWriter(sending, layouts, List.of(location), environment.clock(), files, state);
        files.start();
        return writer;
    }
}
