package dev.braid.internal.bench.micro;

import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.internal.bench.data.DataCache;
import dev.braid.internal.bench.data.InputFile;
import dev.braid.internal.bench.data.Readings;
import dev.braid.internal.bench.data.Sensor;
import dev.braid.row.RowBuffer;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.infra.Blackhole;

/** From a file in the page cache to rows of three fields. All but {@code CSV} are JSON Lines. */
@SuppressWarnings("NullAway.Init") // JMH calls prepare first.
public class DecoderBenchmark extends PerRecord {
    @Param({"PLAIN", "WIDE", "NESTED", "REORDERED", "ESCAPED", "CSV"})
    Readings readings;

    private Source source;
    private Selection selection;

    @Override
    void prepare(DataCache cache, int records) throws IOException {
        InputFile file = readings.of(Sensor.HUMIDITY);
        source = Surroundings.open(cache.provide(records, List.of(file)).resolve(file.fileName()));
        selection = Decoding.fields(
                readings == Readings.NESTED ? List.of("device", "data", "ts") : List.of("device_id", "humidity", "ts"));
    }

    @Benchmark
    public long decode(Blackhole blackhole) {
        return decodeTo(blackhole::consume);
    }

    long decodeTo(Consumer<RowBuffer> receiver) {
        return Decoding.each(source, selection, receiver);
    }
}
