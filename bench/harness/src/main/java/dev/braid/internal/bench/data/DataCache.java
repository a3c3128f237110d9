package dev.braid.internal.bench.data;

import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Keeps generated inputs, in a directory for each size. */
public final class DataCache {
    /** Raise this whenever a generator's bytes change, so that older files are not reused. */
    private static final int VERSION = 1;

    private static final int BUFFER_BYTES = 1 << 16;

    private final Path root;

    public DataCache(Path root) {
        this.root = root;
    }

    /** The folder that {@code BRAID_BENCH_DATA} names, which checkouts can share, or else one under {@code home}. */
    public static DataCache usual(Path home) {
        String named = System.getenv("BRAID_BENCH_DATA");
        return new DataCache(
                named == null || named.isEmpty()
                        ? home.resolve("target/data")
                        : Path.of(named).toAbsolutePath());
    }

    /** Generates whichever of the files are missing, and returns their directory. */
    public Path provide(int records, List<InputFile> files) throws IOException {
        Path directory = Files.createDirectories(root.resolve("v" + VERSION + "-" + records));
        try {
            files.parallelStream()
                    .filter(file -> Files.notExists(directory.resolve(file.fileName())))
                    .forEach(file -> {
                        try {
                            generate(file, records, directory.resolve(file.fileName()));
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return directory;
    }

    private static void generate(InputFile file, int records, Path target) throws IOException {
        // A run that is interrupted must not leave a short file under the real name.
        Path partial = target.resolveSibling(
                file.fileName() + "." + ProcessHandle.current().pid() + ".partial");
        try {
            try (OutputStream bytes = Files.newOutputStream(partial);
                    Writer out = writer(bytes, file.fileName().endsWith(".gz"))) {
                file.write(records, out);
            }
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static Writer writer(OutputStream file, boolean packed) throws IOException {
        OutputStream bytes =
                packed ? new GZIPOutputStream(file, BUFFER_BYTES) : new BufferedOutputStream(file, BUFFER_BYTES);
        return new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
    }
}
