package dev.braid.internal.bench.data;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** Keeps generated inputs, in a directory for each size. */
public final class DataCache {
    /** Raise this whenever a generator's bytes change, so that older files are not reused. */
    private static final int VERSION = 1;

    private final Path root;

    public DataCache(Path root) {
        this.root = root;
    }

    /** Generates whichever of the files are missing, and returns their directory. */
    public Path provide(int records, List<InputFile> files) throws IOException {
        Path directory = Files.createDirectories(root.resolve("v" + VERSION + "-" + records));
        for (InputFile file : files) {
            Path target = directory.resolve(file.fileName());
            if (Files.notExists(target)) {
                generate(file, records, target);
            }
        }
        return directory;
    }

    private static void generate(InputFile file, int records, Path target) throws IOException {
        // A run that is interrupted must not leave a short file under the real name.
        Path partial = target.resolveSibling(
                file.fileName() + "." + ProcessHandle.current().pid() + ".partial");
        try {
            try (Writer out = Files.newBufferedWriter(partial)) {
                file.write(records, out);
            }
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
