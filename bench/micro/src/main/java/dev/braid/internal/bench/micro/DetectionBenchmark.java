package dev.braid.internal.bench.micro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Findings;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Finding out how a CSV file was saved, and what its columns hold. It scores the milliseconds for a file. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init") // JMH calls prepare first.
public class DetectionBenchmark {
    /** If not, it is in Windows-1252, with a title, semicolons, and German money and dates. */
    @Param({"true", "false"})
    boolean tidy;

    @Param({"20000", "1000000"})
    int rows;

    private Path file;

    @Setup
    public void prepare() throws IOException {
        file = Files.createTempFile("braid-detection", ".csv");
        Random random = new Random(1);
        try (Writer out = Files.newBufferedWriter(file, tidy ? UTF_8 : Charset.forName("windows-1252"))) {
            out.write(
                    tidy
                            ? "id,customer,amount,count,day,city\n"
                            : "Ums\u00e4tze\n\nid;customer;amount;count;day;city\n");
            for (int id = 0; id < rows; id++) {
                out.write(line(id, random));
            }
        }
    }

    @TearDown
    public void removeFile() throws IOException {
        Files.delete(file);
    }

    @Benchmark
    public Findings detect() {
        return Surroundings.open(file, warning -> {}).findings().orElseThrow();
    }

    private String line(int id, Random random) {
        String form = tidy
                ? "%d,C%d,%d%03d.%02d,%d,2024-%8$02d-%7$02d,K\u00f6ln\n"
                : "%d;C%d;%d.%03d,%02d \u20ac;%d;%02d.%02d.2024;K\u00f6ln\n";
        return String.format(
                Locale.ROOT,
                form,
                id,
                random.nextInt(10_000),
                1 + random.nextInt(99),
                random.nextInt(1000),
                random.nextInt(100),
                random.nextInt(50),
                1 + random.nextInt(28),
                1 + random.nextInt(12));
    }
}
