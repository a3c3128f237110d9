package dev.braid.internal.bench;

import dev.braid.internal.bench.data.DataCache;
import dev.braid.internal.bench.engine.Engine;
import dev.braid.internal.bench.engine.Engines;
import dev.braid.internal.bench.measure.Machine;
import dev.braid.internal.bench.measure.Meter;
import dev.braid.internal.bench.workload.Workload;
import dev.braid.internal.bench.workload.WorkloadNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What the commands share that run a choice of workloads. */
@Command(
        sortOptions = false,
        footer = "%nJAVA_HOME picks the JDK of every engine. The data is kept in bench/target/data, or in the folder"
                + " that BRAID_BENCH_DATA names.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:All is well.", "1:An engine failed, or answers differ.", "2:The command is wrong."})
abstract class WorkloadsCommand implements Callable<Integer> {
    final Path home = Path.of(System.getProperty("bench.home", "bench")).toAbsolutePath();

    @Option(
            names = "--records",
            paramLabel = "N",
            description = "Records in each stream; reconcile has half as many, and wide a fifth."
                    + " Default: ${DEFAULT-VALUE}.")
    int records = 2_000_000;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Runs of each engine on each workload. Default: ${DEFAULT-VALUE}.")
    int rounds;

    @Option(
            names = "--workloads",
            paramLabel = "NAME",
            split = ",",
            completionCandidates = WorkloadNames.class,
            description = "Groups or workloads: ${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
    List<String> workloadNames;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    @Spec
    CommandSpec specification = CommandSpec.create();

    WorkloadsCommand(int rounds, String... workloadNames) {
        this.rounds = rounds;
        this.workloadNames = new ArrayList<>(List.of(workloadNames));
    }

    /** Prints the command's tables. Whatever it puts in {@code scratch}, it removes unless it fails. */
    abstract void run(List<Workload> workloads, Path scratch) throws IOException, InterruptedException;

    @Override
    public final Integer call() throws InterruptedException {
        require(records >= 2, "--records must be at least 2, so that every file has a row.");
        require(rounds >= 1, "--rounds must be at least 1.");
        List<Workload> workloads = workloads();
        require(!workloads.isEmpty(), "--workloads needs at least one name.");
        try {
            Path scratch = Files.createTempDirectory(Files.createDirectories(home.resolve("target")), "run-");
            run(workloads, scratch);
            Files.delete(scratch);
            return CommandLine.ExitCode.OK;
        } catch (IOException e) {
            // The JDK's subclasses name only a file in their message; their type says what went wrong.
            System.err.println(e.getClass() == IOException.class ? e.getMessage() : e.toString());
            return CommandLine.ExitCode.SOFTWARE;
        }
    }

    final void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new ParameterException(specification.commandLine(), otherwise);
        }
    }

    /** The named engines, less those that do none of the workloads. */
    final List<Engine> engines(List<String> names, List<Workload> workloads) {
        List<Engine> all = Engines.all(home);
        List<String> known = all.stream().map(Engine::name).toList();
        for (String name : names) {
            require(known.contains(name), "There is no engine '" + name + "'. Use any of: " + String.join(", ", known));
        }
        List<Engine> chosen = names.stream()
                .distinct()
                .map(name -> all.get(known.indexOf(name)))
                .filter(engine -> workloads.stream().anyMatch(engine::does))
                .toList();
        require(!chosen.isEmpty(), "None of --engines does any of --workloads. Name braid or duckdb.");
        return chosen;
    }

    final Benchmark prepared(List<Engine> engines, Meter meter, Path scratch) throws IOException, InterruptedException {
        Benchmark benchmark = new Benchmark(engines, DataCache.usual(home), meter, scratch, System.err);
        benchmark.prepare();
        return benchmark;
    }

    static void printComparison(List<Engine> engines, Meter meter) throws IOException, InterruptedException {
        System.out.println("- Answers: "
                + (engines.size() > 1 ? "all engines gave the same rows." : "not compared with another engine's."));
        System.out.println("- Peak resident memory: " + meter.memorySource() + ".");
        printVersions(engines);
    }

    static void printVersions(List<Engine> engines) throws IOException, InterruptedException {
        List<String> versions = new ArrayList<>();
        for (Engine engine : engines) {
            versions.add(Engines.title(engine.name()) + " " + engine.version());
        }
        System.out.println("- Hardware: " + Machine.hardware() + ".");
        System.out.println("- Software: " + Machine.software() + "; " + String.join(", ", versions) + ".");
    }

    private List<Workload> workloads() {
        try {
            return new WorkloadNames().resolve(workloadNames);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(specification.commandLine(), e.getMessage(), e);
        }
    }
}
