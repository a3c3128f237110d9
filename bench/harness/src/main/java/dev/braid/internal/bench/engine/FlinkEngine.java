package dev.braid.internal.bench.engine;

import dev.braid.internal.bench.workload.Group;
import dev.braid.internal.bench.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Flink SQL in streaming mode, started from an archive of its classes. */
final class FlinkEngine implements Engine {
    private static final List<String> OPTIONS = List.of(
            "-Xms2g",
            "-Xmx4g",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "--add-opens=java.base/java.util=ALL-UNNAMED",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=error");

    private final PeerModule module;
    private final Path archive;

    FlinkEngine(Path home) {
        this.module = new PeerModule(home, Engines.FLINK, "dev.braid.internal.bench.flink.FlinkPeer");
        this.archive = module.target().resolve("classes-" + Runtime.version() + ".jsa");
    }

    @Override
    public String name() {
        return module.name();
    }

    @Override
    public String version() throws IOException {
        return module.versionOf("flink-clients");
    }

    @Override
    public boolean does(Workload workload) {
        return workload.group() == Group.MAIN;
    }

    @Override
    public void prepare() throws IOException, InterruptedException {
        module.build();
        // The JVM would pass over an archive made for an older jar in silence, and Flink would start slowly.
        if (Files.exists(archive)
                && Files.getLastModifiedTime(archive).compareTo(Files.getLastModifiedTime(module.jar())) < 0) {
            Files.delete(archive);
        }
    }

    /** If there is no archive, this run writes it, which is one reason why the first run is not timed. */
    @Override
    public List<String> command(Workload workload, Path data, Path output) {
        List<String> options = new ArrayList<>(OPTIONS);
        if (Files.exists(archive)) {
            options.add("-XX:SharedArchiveFile=" + archive);
        } else {
            options.addAll(List.of("-XX:ArchiveClassesAtExit=" + archive, "-Xlog:disable"));
        }
        return module.command(module.java(options, module.libraries()), workload, data, output);
    }

    @Override
    public boolean writesChanges(Workload workload) {
        return workload == Workload.LOOKUP;
    }
}
