package dev.braid.internal.bench.engine;

import dev.braid.internal.bench.workload.Workload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** DuckDB through its JDBC driver. */
final class DuckDbEngine implements Engine {
    private static final String DRIVER = "duckdb_jdbc";
    private static final String NATIVE_PREFIX = "libduckdb_java.so_";

    private final PeerModule module;
    private final Path unpacked;

    DuckDbEngine(Path home) {
        this.module = new PeerModule(home, Engines.DUCKDB, "dev.braid.internal.bench.duckdb.DuckDbPeer");
        this.unpacked = module.target().resolve("unpacked");
    }

    @Override
    public String name() {
        return module.name();
    }

    @Override
    public String version() throws IOException {
        return module.versionOf(DRIVER) + " (JDBC)";
    }

    @Override
    public void prepare() throws IOException, InterruptedException {
        module.build();
        Path slimDriver = unpacked.resolve(DRIVER + ".jar");
        if (Files.notExists(slimDriver)) {
            Path partial = Files.createDirectories(unpacked).resolve(DRIVER + ".partial");
            unpack(module.library(DRIVER), partial);
            Files.move(partial, slimDriver, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public List<String> command(Workload workload, Path data, Path output) {
        return module.command(module.java(List.of(), unpacked), workload, data, output);
    }

    /**
     * The driver inflates some 70 MB of native code out of its jar whenever it starts. From a jar without that code, it
     * loads the copy that lies beside the jar instead.
     */
    private void unpack(Path driver, Path slimDriver) throws IOException {
        try (ZipFile original = new ZipFile(driver.toFile());
                ZipOutputStream slim = new ZipOutputStream(Files.newOutputStream(slimDriver))) {
            slim.setLevel(Deflater.NO_COMPRESSION);
            for (ZipEntry entry : original.stream().toList()) {
                try (InputStream content = original.getInputStream(entry)) {
                    if (entry.getName().startsWith(NATIVE_PREFIX)) {
                        Path library = unpacked.resolve(Path.of(entry.getName()).getFileName());
                        Files.copy(content, library, StandardCopyOption.REPLACE_EXISTING);
                    } else {
                        slim.putNextEntry(new ZipEntry(entry.getName()));
                        content.transferTo(slim);
                    }
                }
            }
        }
    }
}
