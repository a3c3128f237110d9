package dev.braid.internal.file;

import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.formats.write.Destination;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;

/** Opens the files of one path in turn. It empties none, unless it is the first and stands for a script's whole output. */
final class FileOpener {
    private final RollingSink sink;
    private final String location;
    private final boolean replaces;
    private boolean isFirst = true;
    private int number;

    FileOpener(RollingSink sink, String location, boolean replaces) {
        this.sink = sink;
        this.location = location;
        this.replaces = replaces;
    }

    Destination next(Instant now) {
        if (sink.isStandardOutput()) {
            return StreamDestination.borrow("standard output", sink.environment.standardOutput());
        }
        String name = "'" + location + "'";
        Path path = Properties.resolve(sink.baseFolder, location).toAbsolutePath();
        sink.environment.checkAllowed(path);
        try {
            Path folder = requireNonNullElse(path.getParent(), path);
            if (!Files.isDirectory(folder)) {
                sink.environment.checkAllowed(folder);
                Files.createDirectories(folder);
            }
            OutputStream file = open(path, now);
            isFirst = false;
            return StreamDestination.own(name, file, sink.rolling.compresses());
        } catch (IOException e) {
            throw StreamDestination.unwritable(name, e);
        }
    }

    private OutputStream open(Path path, Instant now) throws IOException {
        if (isFirst && replaces) {
            return new FileOutputStream(path.toFile());
        }
        if (isFirst && sink.rolling.canAppend()) {
            return append(path);
        }
        if (sink.rolling.naming() != RollingSettings.Naming.NONE) {
            number = 0;
        }
        while (true) {
            Path candidate =
                    path.resolveSibling(sink.rolling.fileName(String.valueOf(path.getFileName()), now, number++));
            sink.environment.checkAllowed(candidate);
            // This is atomic, so no other writer has the same name.
            if (candidate.toFile().createNewFile()) {
                return new FileOutputStream(candidate.toFile(), true);
            }
        }
    }

    private static OutputStream append(Path path) throws IOException {
        boolean endsInMidLine = false;
        if (Files.isRegularFile(path) && Files.size(path) > 0) {
            try (RandomAccessFile earlier = new RandomAccessFile(path.toFile(), "r")) {
                earlier.seek(earlier.length() - 1);
                endsInMidLine = earlier.read() != '\n';
            }
        }
        if (endsInMidLine) {
            Files.write(path, new byte[] {'\n'}, StandardOpenOption.APPEND);
        }
        return new FileOutputStream(path.toFile(), true);
    }
}
