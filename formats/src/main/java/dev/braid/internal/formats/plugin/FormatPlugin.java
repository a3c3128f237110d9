package dev.braid.internal.formats.plugin;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.formats.read.Records;
import dev.braid.internal.formats.write.Destination;
import java.nio.file.Path;
import java.util.List;

/**
 * A format of whole files, found by {@link java.util.ServiceLoader}. The file connector looks for one only when a name
 * is none of its own. Every plug-in is then made, so one should load its libraries only to read or write.
 */
public interface FormatPlugin {
    /** A regular file, which can be read in any order. Its name is as the user wrote it. */
    record InputFile(String name, Path path) {}

    /** An output whose properties have been checked. */
    interface Writing {
        SinkWriter start(Destination destination, List<Layout> layouts);

        /** See {@link dev.braid.connector.Sink#readsOrigins}. */
        default boolean readsOrigins() {
            return false;
        }

        /** See {@link dev.braid.connector.Sink#isReport}. */
        default boolean isReport() {
            return false;
        }
    }

    /** In lower case, the extensions that stand for it, each of which is also a value of {@code FORMAT}. */
    List<String> extensions();

    /** What a source may give besides the properties that say which files are read, and when. */
    default List<String> sourceProperties() {
        return List.of();
    }

    /** What a sink may give besides {@code PATH} and {@code FORMAT}. */
    default List<String> sinkProperties() {
        return List.of();
    }

    /** Whether its bytes would garble a terminal. */
    default boolean isBinary() {
        return true;
    }

    /** Whether it is only written, so that {@link #read} does nothing but refuse. */
    default boolean isWriteOnly() {
        return false;
    }

    /** Looks at one or more files, and leaves none open. It asks {@link Environment#checkAllowed} at each opening. */
    Records read(List<InputFile> files, Endpoint endpoint, Environment environment);

    /** Checks a sink's set-up, and changes nothing. The output's name is for messages, and has its quotes. */
    Writing prepare(String outputName, Endpoint endpoint, Environment environment);
}
