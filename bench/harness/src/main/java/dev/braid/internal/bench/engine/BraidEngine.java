package dev.braid.internal.bench.engine;

import dev.braid.internal.bench.measure.Machine;
import dev.braid.internal.bench.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Braid as its users start it: through the launcher, with no tuning. */
final class BraidEngine implements Engine {
    private final Path home;
    private final Path launcher;

    BraidEngine(Path home) {
        this.home = home;
        this.launcher = home.resolveSibling("braid");
    }

    @Override
    public String name() {
        return Engines.BRAID;
    }

    @Override
    public String version() throws InterruptedException {
        return Machine.ask("git", "-C", home.toString(), "describe", "--always", "--dirty")
                .orElse("(unknown commit)");
    }

    /** There is nothing to build here: the launcher does that during the untimed first run. */
    @Override
    public void prepare() throws IOException {
        if (!Files.isExecutable(launcher)) {
            throw new IOException(
                    launcher + " is missing or not executable. Restore it, or leave braid out of --engines.");
        }
    }

    @Override
    public List<String> command(Workload workload, Path data, Path output) {
        Path script = home.resolve("workloads").resolve(workload.scriptName());
        return List.of(
                launcher.toString(), "run", script.toString(), "--set", "data=" + data, "--output", output.toString());
    }
}
