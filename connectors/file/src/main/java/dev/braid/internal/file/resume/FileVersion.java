package dev.braid.internal.file.resume;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;

/** What changes whenever a file is written, and costs nothing to ask. */
public record FileVersion(long size, long modifiedNanos) {
    public static final FileVersion MISSING = new FileVersion(-1, 0);

    public static FileVersion of(Path path) {
        try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            return new FileVersion(file.size(), file.lastModifiedTime().to(TimeUnit.NANOSECONDS));
        } catch (IOException e) {
            return MISSING;
        }
    }

    public static FileVersion restore(StateReader in) {
        return new FileVersion(in.readLong(), in.readLong());
    }

    public void save(StateWriter out) {
        out.writeLong(size);
        out.writeLong(modifiedNanos);
    }
}
