package dev.braid.internal.bench.micro;

import dev.braid.connector.Endpoint;
import dev.braid.internal.bench.data.DataCache;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.runtime.EmbeddedJob;
import dev.braid.internal.runtime.JobOptions;
import dev.braid.internal.sql.Script;
import dev.braid.internal.sql.ScriptPlanner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * A whole job on one thread, less planning, decoding and encoding. The score is for one record of either input, and
 * includes copying it in, reading its time and counting it.
 */
@SuppressWarnings("NullAway.Init") // JMH calls prepare first.
public class JoinBenchmark extends PerRecord {
    @Param
    JoinKind kind;

    private final DecodedFiles files = new DecodedFiles();
    private Plan plan;

    @Override
    void prepare(DataCache cache, int records) throws IOException {
        Path data = cache.provide(kind.sizeFor(records), kind.inputs());
        Endpoint output = new Endpoint("output", NoOutput.TYPE, Map.of(), data);
        plan = ScriptPlanner.plan(
                new Script("join.sql", kind.script(), data, Map.of(), name -> null, output, false), connectors());
        // The first job decodes the files.
        Tally unused = join();
    }

    @Benchmark
    public Tally join() {
        return new EmbeddedJob(plan, connectors(), new JobOptions(1, null)).run();
    }

    private Connectors connectors() {
        return new Connectors(Surroundings.SILENT, List.of(files), List.of(new NoOutput()));
    }
}
