package dev.braid.internal.file;

import dev.braid.connector.Environment;
import dev.braid.internal.formats.read.Input;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A regular file, which is opened anew for each pass.
 *
 * @param bytesRead by the latest pass
 */
record FileInput(String name, Path path, Environment environment, AtomicLong bytesRead) implements Input {
    FileInput(String name, Path path, Environment environment) {
        this(name, path, environment, new AtomicLong());
    }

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
        InputStream file = purpose == Purpose.READ ? counted() : new FileInputStream(path.toFile());
        return FileFormat.isCompressed(name) ? Gunzip.open(file) : file;
    }

    private InputStream counted() throws IOException {
        bytesRead.set(0);
        return new FileInputStream(path.toFile()) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                bytesRead.addAndGet(Math.max(0, count));
                return count;
            }
        };
    }
}
