package dev.braid.internal.bench;

import dev.braid.internal.bench.check.Fingerprint;
import dev.braid.internal.bench.data.DataCache;
import dev.braid.internal.bench.data.InputFile;
import dev.braid.internal.bench.engine.Engine;
import dev.braid.internal.bench.measure.Measurement;
import dev.braid.internal.bench.measure.Meter;
import dev.braid.internal.bench.measure.Samples;
import dev.braid.internal.bench.report.Result;
import dev.braid.internal.bench.workload.Workload;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** One workload at one size. It checks every run's answer against the first. */
final class Trial {
    private final Workload workload;
    private final int records;
    private final Path data;
    private final Meter meter;
    private final Path scratch;
    private final Map<Engine, List<Measurement>> runs = new LinkedHashMap<>();
    private final Set<Content> checked = new HashSet<>();
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 18);
    private @Nullable Answer first;

    Trial(Workload workload, int records, DataCache cache, Meter meter, Path scratch) throws IOException {
        this.workload = workload;
        this.records = records;
        this.data = cache.provide(workload.records(records), workload.inputs());
        this.meter = meter;
        this.scratch = scratch;
    }

    Measurement run(Engine engine) throws IOException, InterruptedException {
        List<Measurement> own = runs.computeIfAbsent(engine, unused -> new ArrayList<>());
        Path output =
                scratch.resolve(workload + "-" + engine.name() + "-" + (own.size() + 1) + workload.outputEnding());
        Measurement measurement = write(engine, output);
        own.add(measurement);
        // A checksum is much quicker than reading rows, and an engine may give the same bytes each time.
        if (checked.add(read(output))) {
            check(new Answer(engine, output, fingerprint(engine, output)));
        }
        // An output that stayed would be written to the disk during a later run.
        Files.delete(output);
        return measurement;
    }

    List<Result> results() {
        long rows = first == null ? 0 : first.fingerprint().rows();
        return runs.entrySet().stream()
                .map(own -> new Result(workload, records, own.getKey().name(), rows, new Samples(own.getValue())))
                .toList();
    }

    private Measurement write(Engine engine, Path output) throws IOException, InterruptedException {
        // Reading the inputs puts them in the page cache, so that no engine waits for the disk.
        for (InputFile input : workload.inputs()) {
            Content unused = read(data.resolve(input.fileName()));
        }
        Path log = scratch.resolve(engine.name() + ".log");
        Measurement measurement = meter.run(engine.command(workload, data, output), log);
        Files.delete(log);
        return measurement;
    }

    private void check(Answer answer) throws IOException, InterruptedException {
        if (first == null) {
            first = answer;
        } else if (!first.fingerprint().equals(answer.fingerprint())) {
            Measurement unused = write(first.engine(), first.file());
            throw new IOException("Two answers differ. The first has been made again, for comparing:\n  " + first.file()
                    + ": " + first.fingerprint() + "\n  " + answer.file() + ": " + answer.fingerprint());
        }
    }

    private Fingerprint fingerprint(Engine engine, Path output) throws IOException {
        if (workload.outputEnding().equals(".csv")) {
            return Fingerprint.ofCsv(output);
        }
        return engine.writesChanges(workload)
                ? Fingerprint.ofChanges(output)
                : Fingerprint.ofRows(output, workload.orderedBy());
    }

    private Content read(Path file) throws IOException {
        CRC32C checksum = new CRC32C();
        try (FileChannel channel = FileChannel.open(file)) {
            while (channel.read(buffer.clear()) >= 0) {
                checksum.update(buffer.flip());
            }
            return new Content(channel.size(), checksum.getValue());
        }
    }

    private record Content(long bytes, long checksum) {}

    private record Answer(Engine engine, Path file, Fingerprint fingerprint) {}
}
