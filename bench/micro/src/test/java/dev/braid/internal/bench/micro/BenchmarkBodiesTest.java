package dev.braid.internal.bench.micro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Findings;
import dev.braid.internal.bench.data.DataCache;
import dev.braid.internal.bench.data.InputFile;
import dev.braid.internal.bench.data.Readings;
import dev.braid.internal.bench.data.Sensor;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each benchmark does the work that it is named for, and does it again when it is called again. */
class BenchmarkBodiesTest {
    private static final int FEW = 3000;

    /** Enough for some devices to have two readings. */
    private static final int JOINED = 24_000;

    private static final Pattern KEY = Pattern.compile("dev-\\d+|TX\\d+|(?<=^|\"account_id\":)\\d+");
    private static final Pattern TIME = Pattern.compile("\"ts\":(\\d+)");

    @TempDir
    static Path directory;

    private final DataCache cache = new DataCache(directory);

    @ParameterizedTest
    @EnumSource(names = {"PLAIN", "WIDE", "NESTED", "REORDERED", "ESCAPED", "CSV"})
    void decoderFindsEveryFieldOfEveryRecord(Readings readings) throws IOException {
        DecoderBenchmark benchmark = new DecoderBenchmark();
        benchmark.readings = readings;
        benchmark.prepare(cache, FEW);
        List<Boolean> complete = new ArrayList<>();

        assertThat(benchmark.decodeTo(rows -> {})).isEqualTo(FEW);
        benchmark.decodeTo(
                rows -> rows.forEach(row -> complete.add(!row.isNull(0) && !row.isNull(1) && !row.isNull(2))));
        assertThat(complete).hasSize(FEW).containsOnly(true);
    }

    @ParameterizedTest
    @EnumSource(names = {"PLAIN", "CSV"})
    void encoderWritesWhatTheGeneratorDoes(Readings expected) throws IOException {
        EncoderBenchmark benchmark = new EncoderBenchmark();
        benchmark.readings = Readings.PLAIN;
        benchmark.format = expected == Readings.CSV ? "csv" : "jsonl";
        benchmark.prepare(cache, FEW);
        benchmark.encode();

        assertThat(benchmark.encode().toString(UTF_8).lines().toList())
                .isEqualTo(lines(expected.of(Sensor.HUMIDITY), FEW));
    }

    @Test
    void indexFindsOnlyTheKeysThatItHolds() {
        KeyIndexBenchmark benchmark = new KeyIndexBenchmark();
        benchmark.keys = 1000;
        benchmark.prepare(cache, FEW);

        assertThat(benchmark.addAndRemove()).isEqualTo(1000);
        assertThat(benchmark.findPresent()).isEqualTo(FEW);
        assertThat(benchmark.findAbsent()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void joinGivesAsManyRowsAsAPlainSearch(JoinKind kind) throws IOException {
        JoinBenchmark benchmark = new JoinBenchmark();
        benchmark.kind = kind;
        benchmark.prepare(cache, JOINED);

        Tally tally = benchmark.join();

        assertThat(tally.sources().values()).map(Account::in).containsExactly(JOINED / 2L, JOINED / 2L);
        assertThat(tally.sinks()).containsExactly(Map.entry("output", expectedRows(kind)));
    }

    private long expectedRows(JoinKind kind) throws IOException {
        List<Entry> left = entries(kind, 0);
        List<Entry> right = entries(kind, 1);
        return switch (kind) {
            case INTERVAL -> pairs(left, right, Long.MAX_VALUE, (one, other) -> Math.abs(one - other) <= 10);
            case WINDOW -> pairs(left, right, Long.MAX_VALUE, (one, other) -> one / 1000 == other / 1000);
            case ASOF -> pairs(left, right, 1, (one, other) -> one >= other);
            case NEAREST -> pairs(left, right, 1, (one, other) -> Math.abs(one - other) <= 1000);
            case TABLE, UNBOUNDED -> pairs(left, right, Long.MAX_VALUE, (one, other) -> true);
            case RECONCILE ->
                Stream.concat(left.stream(), right.stream())
                        .map(Entry::key)
                        .distinct()
                        .count();
        };
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void detectionFindsTheSameColumnsInBothForms(boolean tidy) throws IOException {
        DetectionBenchmark benchmark = new DetectionBenchmark();
        benchmark.tidy = tidy;
        benchmark.rows = 200;
        benchmark.prepare();

        Findings findings = benchmark.detect();
        benchmark.removeFile();

        assertThat(findings.columns())
                .extracting(column -> column.type().name())
                .containsExactly("NUMBER", "TEXT", "NUMBER", "NUMBER", "DATE", "TEXT");
    }

    private static long pairs(List<Entry> left, List<Entry> right, long mostEach, BiPredicate<Long, Long> timesFit) {
        Map<String, List<Entry>> byKey = right.stream().collect(groupingBy(Entry::key));
        return left.stream()
                .mapToLong(one -> byKey.getOrDefault(one.key(), List.of()).stream()
                        .filter(other -> timesFit.test(one.millis(), other.millis()))
                        .limit(mostEach)
                        .count())
                .sum();
    }

    /** A header has no key, and so is left out. */
    private List<Entry> entries(JoinKind kind, int input) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (String line : lines(kind.inputs().get(input), kind.sizeFor(JOINED))) {
            Matcher key = KEY.matcher(line);
            Matcher time = TIME.matcher(line);
            if (key.find()) {
                entries.add(new Entry(key.group(), time.find() ? Long.parseLong(time.group(1)) : 0));
            }
        }
        return entries;
    }

    private List<String> lines(InputFile file, int size) throws IOException {
        return Files.readAllLines(cache.provide(size, List.of(file)).resolve(file.fileName()));
    }

    private record Entry(String key, long millis) {}
}
