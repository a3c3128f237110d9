package dev.braid.internal.file;

import dev.braid.connector.Environment;
import dev.braid.internal.formats.read.Input;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** A regular file, which is opened anew for each pass. */
record FileInput(String name, Path path, Environment environment) implements Input {
    @Override
    public boolean isLive() {
        return false;
    }

    @Override
    public long expectedSize() {
        return FileFormat.isCompressed(name) ? -1 : path.toFile().length();
    }

    @Override
    public InputStream open(Purpose purpose) throws IOException {
        // A link may have changed since the file was found.
        environment.checkAllowed(path);
        InputStream file = new FileInputStream(path.toFile());
        return FileFormat.isCompressed(name) ? Gunzip.open(file) : file;
    }
}
