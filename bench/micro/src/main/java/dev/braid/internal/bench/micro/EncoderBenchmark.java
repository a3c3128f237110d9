package dev.braid.internal.bench.micro;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Layout;
import dev.braid.connector.SinkWriter;
import dev.braid.connector.Source;
import dev.braid.internal.bench.data.DataCache;
import dev.braid.internal.bench.data.InputFile;
import dev.braid.internal.bench.data.Readings;
import dev.braid.internal.bench.data.Sensor;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.row.RowBuffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** From rows of three fields, which were read from JSON, to bytes in memory. */
@SuppressWarnings("NullAway.Init") // JMH calls prepare first.
public class EncoderBenchmark extends PerRecord {
    private static final List<String> COLUMNS = List.of("device_id", "humidity", "ts");

    @Param({"jsonl", "csv"})
    String format;

    @Param({"PLAIN", "ESCAPED"})
    Readings readings;

    private final ByteArrayOutputStream written = new ByteArrayOutputStream();
    private List<RowBuffer> batches;

    @Override
    void prepare(DataCache cache, int records) throws IOException {
        InputFile file = readings.of(Sensor.HUMIDITY);
        Source source = Surroundings.open(cache.provide(records, List.of(file)).resolve(file.fileName()));
        batches = Decoding.inBatches(source, Decoding.fields(COLUMNS));
    }

    @Benchmark
    public ByteArrayOutputStream encode() {
        written.reset();
        Endpoint output = new Endpoint("output", "file", Map.of("PATH", "-", "FORMAT", format), Path.of(""));
        try (SinkWriter writer = Connectors.installed(new Surroundings(written))
                .sink(output)
                .start(List.of(new Layout.Columns(COLUMNS)))) {
            for (RowBuffer batch : batches) {
                writer.encode(0, batch).deliver();
            }
            writer.finish();
        }
        return written;
    }
}
