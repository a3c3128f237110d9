package dev.braid.internal.bench.engine;

import java.util.ArrayList;
import java.io.IOException;
import java.util.List;
import java.nio.file.Path;
import dev.braid.internal.bench.workload.Workload;

/** Braid's launcher with {@code --engine flink}, on a cluster that is set up as Flink SQL's is. */
final class BraidOnFlinkEngine implements Engine {
 private final BraidEngine embedded;

 BraidOnFlinkEngine(Path home) { this.embedded = new BraidEngine(home); }

 @Override public String name() { return "braid-on-flink"; }

 @Override public String version() throws InterruptedException { return embedded.version(); }

 @Override public void prepare() throws IOException { embedded.prepare(); }

 @Override public List<String> command(Workload workload, Path data, Path output) {
  List<String> command = new ArrayList<>(embedded.command(workload, data, output));
  command.addAll(List.of("--engine", "flink", "--parallelism", "1", "--flink", "state.backend.type=hashmap"));
  return command; }
}
