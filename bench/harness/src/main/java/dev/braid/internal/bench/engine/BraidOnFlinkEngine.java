package dev.braid.internal.bench.engine;

import dev.braid.internal.bench.workload.Group;
import dev.braid.internal.bench.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Braid's launcher with {@code --engine flink}, on a cluster that is set up as Flink SQL's is. */
final class BraidOnFlinkEngine implements Engine {
    /** The heap that {@link FlinkEngine} has, in place of the launcher's. */
    private static final String HEAP = "-Xms2g -Xmx4g -Xmn680m -XX:-UseTransparentHugePages";

    private final BraidEngine embedded;

    BraidOnFlinkEngine(Path home) {
        this.embedded = new BraidEngine(home);
    }

    @Override
    public String name() {
        return Engines.BRAID_ON_FLINK;
    }

    @Override
    public String version() throws InterruptedException {
        return embedded.version();
    }

    @Override
    public boolean does(Workload workload) {
        return workload.group() == Group.MAIN;
    }

    @Override
    public void prepare() throws IOException {
        embedded.prepare();
    }

    @Override
    public List<String> command(Workload workload, Path data, Path output) {
        List<String> command = new ArrayList<>(List.of("env", "BRAID_OPTS=" + HEAP));
        command.addAll(embedded.command(workload, data, output));
        command.addAll(List.of("--engine", "flink", "--parallelism", "1", "--flink", "state.backend.type=hashmap"));
        return command;
    }
}
