package dev.braid.internal.runtime.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Commons;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Source;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.saved.DurableFiles;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.file.FileSinkConnector;
import dev.braid.internal.runtime.Execution;
import dev.braid.internal.runtime.JobOptions;
import dev.braid.internal.runtime.checkpoint.CheckpointThreads;
import dev.braid.internal.runtime.checkpoint.Durability;
import dev.braid.internal.runtime.checkpoint.StateFolder;
import dev.braid.internal.runtime.disk.Fault;
import dev.braid.internal.runtime.disk.SimulatedDisk;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.internal.runtime.model.Feed;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.zip.GZIPInputStream;

/**
 * One plan that is run again and again on one thread, with its state and a real file sink on a simulated disk. The
 * random numbers decide the turns, the checkpoints, the stops and the faults.
 */
final class Simulation {
    private static final List<Fault> FAULTS = List.of(Fault.values());

    final CommittingSink rows = new CommittingSink();
    final CommittingSink rejects = new CommittingSink();

    int faults;
    int stops;

    private final Plan plan;
    private final Map<String, String> fileProperties;
    private final Random random;
    private final SimulatedDisk disk;
    private final StateFolder state;
    private final Map<String, Source> sources = new HashMap<>();
    private final Queue<Runnable> background = new ArrayDeque<>();
    private final HandClock clock = new HandClock(Times.NANOS_PER_SECOND);

    /** The plan writes the same rows to {@code rows} and {@code file}. */
    Simulation(Plan plan, Map<String, Feed> feeds, Map<String, String> fileProperties, Random random) {
        this.plan = plan;
        this.fileProperties = fileProperties;
        this.random = random;
        this.disk = new SimulatedDisk(random);
        this.state = new StateFolder(disk.path("/state"));
        for (Step step : plan.steps()) {
            if (step.operation() instanceof Scan scan) {
                sources.put(step.name(), sourceOf(step.name(), feeds.get(step.name()), scan.live()));
            }
        }
    }

    Tally runUndisturbed() {
        return run(false).orElseThrow();
    }

    /** Gives no tally if a live job died after its last checkpoint, since another start would be a new run. */
    Optional<Tally> runThroughFaults() {
        while (true) {
            disk.failAfter(random.nextInt(15 + 8 * faults), FAULTS.get(random.nextInt(FAULTS.size())));
            Optional<Tally> tally = Optional.empty();
            try {
                tally = run(true);
                disk.mend();
            } catch (BraidException e) {
                assertThat(disk.mend()).as("%s comes of a fault", e).isTrue();
                assertThat(e.code()).isIn(ErrorCode.STATE_UNWRITABLE, ErrorCode.OUTPUT_UNWRITABLE);
                faults++;
            }
            if (tally.isPresent() || random.nextBoolean()) {
                disk.losePower();
            }
            if (tally.isPresent()
                    || (plan.hasLiveSource() && !state.checkpoints().isEmpty() && !state.hasUnfinishedWork())) {
                return tally;
            }
            if (random.nextInt(8) == 0) {
                damageNewestCheckpoint();
            }
        }
    }

    /** The rows and other lines of every output file, in order of their text. */
    List<String> fileLines() throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path file : DurableFiles.list(disk.path("/"))) {
            if (Files.isRegularFile(file)) {
                try (InputStream bytes = Files.newInputStream(file);
                        InputStream text = file.toString().endsWith(".gz") ? new GZIPInputStream(bytes) : bytes) {
                    new String(text.readAllBytes(), UTF_8).lines().forEach(line -> lines.addAll(rowsIn(line)));
                }
            }
        }
        return lines.stream().sorted().toList();
    }

    /** Which rows share a batch, and which is last in an array, goes by their order, and that is not promised. */
    private static List<String> rowsIn(String line) {
        return List.of(line.replaceAll("^\\[(?=\\{)|(?<=})[,\\]]$", "").split("(?<=}),(?=\\{\"c0\")", -1));
    }

    /** Gives nothing if the job was stopped. */
    private Optional<Tally> run(boolean mayStop) {
        background.clear();
        JobOptions options = new JobOptions(1, 1 + random.nextInt(8), rejects)
                .keeping(new Durability(state, Duration.ofSeconds(1), true, ""));
        try (Commons commons = new Commons();
                Execution execution = new Execution(plan, connectors(commons), options, () -> {})) {
            execution.open();
            while (!execution.isDone()) {
                long unused = execution.work(() -> false);
                clock.set(Times.of(clock.instant().plusMillis(random.nextInt(600))));
                if (!background.isEmpty() && random.nextBoolean()) {
                    background.remove().run();
                }
                if (mayStop && random.nextInt(40) == 0) {
                    execution.suspend();
                }
            }
            Tally tally = execution.finish();
            boolean stopped = execution.standing().hasMoreToRead();
            stops += stopped ? 1 : 0;
            return stopped ? Optional.empty() : Optional.of(tally);
        }
    }

    private void damageNewestCheckpoint() {
        List<StateFolder.Found> found = state.examineAll();
        if (found.size() > 1 && found.get(0).whole() != null) {
            try (FileChannel file = FileChannel.open(found.get(0).path(), StandardOpenOption.WRITE)) {
                file.truncate(random.nextInt((int) file.size())).force(true);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            rows.forgetCommits();
            rejects.forgetCommits();
        }
    }

    private Source sourceOf(String name, Feed feed, boolean live) {
        List<MemorySource.Line> lines = new ArrayList<>();
        for (Fact fact : feed.facts()) {
            if (lines.size() % 13 == 5) {
                lines.add(MemorySource.Line.broken("torn"));
            }
            lines.add(MemorySource.Line.of(fact));
        }
        if (live) {
            return new LogSource(name, lines, random);
        }
        MemorySource file = new MemorySource(name, lines);
        file.chunkSize = 1 + random.nextInt(12);
        return file;
    }

    private Connectors connectors(Commons commons) {
        CheckpointThreads unused = commons.get(CheckpointThreads.class, () -> new CheckpointThreads(background::add));
        Environment environment = new Environment() {
            @Override
            public void warn(String warning) {}

            @Override
            public Commons commons() {
                return commons;
            }

            @Override
            public Clock clock() {
                return clock;
            }
        };
        Endpoint file = new Endpoint("file", "file", fileProperties, disk.path("/"));
        return MemoryJob.connectors(
                environment,
                sources::get,
                name -> name.equals("file") ? new FileSinkConnector().open(file, environment) : rows);
    }
}
