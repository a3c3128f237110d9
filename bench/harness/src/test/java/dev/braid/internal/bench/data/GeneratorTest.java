package dev.braid.internal.bench.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class GeneratorTest {
    @TempDir
    Path directory;

    static List<InputFile> mainFiles() {
        return List.of(
                InputFile.TEMPERATURE,
                InputFile.HUMIDITY,
                InputFile.ORDERS,
                InputFile.CUSTOMERS,
                InputFile.LEDGER,
                InputFile.BANK);
    }

    static List<InputFile> books() {
        return List.of(InputFile.LEDGER, InputFile.BANK);
    }

    @ParameterizedTest
    @MethodSource("mainFiles")
    void fileIsTheSameAloneOrAmongOthers(InputFile file) throws IOException {
        Path alone = new DataCache(directory.resolve("alone")).provide(12_000, List.of(file));
        Path among = new DataCache(directory.resolve("among")).provide(12_000, mainFiles());

        assertThat(alone.toFile().list()).containsExactly(file.fileName());
        assertThat(Files.mismatch(alone.resolve(file.fileName()), among.resolve(file.fileName())))
                .isEqualTo(-1);
    }

    @Test
    void filesAreReusedOnlyAtTheirOwnSize() throws IOException {
        Path data = new DataCache(directory).provide(10, List.of(InputFile.ORDERS));
        Files.writeString(data.resolve("orders.jsonl"), "kept");

        assertThat(lines(InputFile.ORDERS, 10)).containsExactly("kept");
        assertThat(lines(InputFile.ORDERS, 11)).hasSize(11);
    }

    @ParameterizedTest
    @EnumSource
    void readingsComeFromEveryDeviceInTimeOrder(Sensor sensor) throws IOException {
        List<String> lines = lines(Readings.PLAIN.of(sensor), 35_000);

        assertThat(lines).hasSize(35_000);
        assertThat(lines.get(0)).matches("\\{\"device_id\":\"dev-\\d{5}\",\"\\w+\":\\d{2,4}\\.\\d\\d?,\"ts\":\\d{13}}");
        assertThat(lines.stream().mapToLong(line -> number(line, "ts")).toArray())
                .isSorted();
        assertThat(timesByDevice(lines)).hasSize(10_000);
    }

    @Test
    void sixteenPercentOfTemperaturesHaveNoHumidityWithinTenMilliseconds() throws IOException {
        Map<String, List<Long>> humidities = timesByDevice(lines(InputFile.HUMIDITY, 30_000));
        long alone = lines(InputFile.TEMPERATURE, 30_000).stream()
                .filter(line -> humidities.get(field(line, "device_id")).stream()
                        .noneMatch(time -> Math.abs(time - number(line, "ts")) <= 10))
                .count();

        assertThat(alone / 30_000.0).isBetween(0.15, 0.17);
    }

    @Test
    void fivePercentOfOrdersHaveNoCustomer() throws IOException {
        Map<String, List<String>> customers = rowsByKey(lines(InputFile.CUSTOMERS, 110_000));
        long strangers = lines(InputFile.ORDERS, 110_000).stream()
                .filter(line -> !customers.containsKey(field(line, "account_id")))
                .count();

        assertThat(customers).hasSize(100_000);
        assertThat(strangers / 110_000.0).isBetween(0.045, 0.055);
    }

    @ParameterizedTest
    @MethodSource("books")
    void bookIsShuffledAndHasBreaksOfEveryKind(InputFile file) throws IOException {
        List<String> lines = lines(file, 100_000);
        Map<String, List<String>> own = rowsByKey(lines);
        Map<String, List<String>> other =
                rowsByKey(lines(file == InputFile.BANK ? InputFile.LEDGER : InputFile.BANK, 100_000));
        long unmatched =
                own.keySet().stream().filter(key -> !other.containsKey(key)).count();
        long different = own.keySet().stream()
                .filter(key ->
                        other.containsKey(key) && Collections.disjoint(amounts(own.get(key)), amounts(other.get(key))))
                .count();
        long conflicting =
                own.values().stream().filter(rows -> amounts(rows).size() > 1).count();
        long descents = IntStream.range(2, lines.size())
                .filter(i -> lines.get(i).compareTo(lines.get(i - 1)) < 0)
                .count();

        assertThat(lines).hasSize(50_001).startsWith("ref,amount,currency,memo");
        assertThat(unmatched / 50_000.0).isBetween(0.017, 0.025);
        assertThat(different / 50_000.0).isBetween(0.008, 0.012);
        assertThat(1 - own.size() / 50_000.0).isBetween(0.008, 0.012);
        assertThat(conflicting / 50_000.0).isBetween(0.003, 0.007);
        assertThat(descents / 50_000.0).isBetween(0.48, 0.52);
    }

    @Test
    void delayedReadingsAreBehindBySecondsButNeverMoreThanFive() throws IOException {
        List<String> lines = lines(Readings.DELAYED.of(Sensor.HUMIDITY), 70_000);
        long latest = 0;
        long furthestBehind = 0;
        for (String line : lines) {
            latest = Math.max(latest, number(line, "ts"));
            furthestBehind = Math.max(furthestBehind, latest - number(line, "ts"));
        }

        assertThat(furthestBehind).isBetween(4_900L, 5_000L);
    }

    @Test
    void shuffledReadingsAreThePlainOnesInNoOrder() throws IOException {
        List<String> shuffled = lines(Readings.SHUFFLED.of(Sensor.HUMIDITY), 30_000);
        List<String> plain = lines(InputFile.HUMIDITY, 30_000);
        Set<String> firstHalf = Set.copyOf(plain.subList(0, 15_000));

        assertThat(shuffled.stream().sorted().toList())
                .isEqualTo(plain.stream().sorted().toList());
        assertThat(shuffled.stream().limit(1000).filter(firstHalf::contains).count())
                .isBetween(450L, 550L);
    }

    @Test
    void oneDeviceOfTheLopsidedFleetHasHalfTheReadings() throws IOException {
        Map<String, List<Long>> times = timesByDevice(lines(Readings.LOPSIDED.of(Sensor.TEMPERATURE), 20_000));

        assertThat(times.get("\"dev-00000\"")).hasSize(10_000);
        assertThat(times).hasSize(5_001);
    }

    @Test
    void largestFleetHasAMillionDevices() throws IOException {
        BitSet devices = new BitSet();
        Fleet.MILLION.measure(Sensor.HUMIDITY, 1_100_000, reading -> devices.set(reading.device()));

        assertThat(devices.cardinality()).isEqualTo(1_000_000);
    }

    @Test
    void slowFleetIsInOrderWithAQuarterOfAMillionReadingsAnHour() throws IOException {
        LongStream.Builder given = LongStream.builder();
        Fleet.SLOW.measure(Sensor.HUMIDITY, 1_500_000, reading -> given.add(reading.millis()));
        long[] times = given.build().toArray();

        assertThat(times).isSorted();
        assertThat((times[1_000_000] - times[750_000]) / 60_000.0).isBetween(59.0, 61.0);
    }

    @Test
    void wideRecordsHaveFiftyFields() throws IOException {
        assertThat(lines(Readings.WIDE.of(Sensor.HUMIDITY), 20))
                .hasSize(20)
                .allSatisfy(line -> assertThat(line.split(",", -1)).hasSize(50));
    }

    @Test
    void reorderedRecordsHaveEveryOrderOfFiveFields() throws IOException {
        assertThat(lines(Readings.REORDERED.of(Sensor.HUMIDITY), 2000).stream()
                        .map(line -> line.replaceAll(":[^,]*", ""))
                        .distinct())
                .hasSize(120);
    }

    private List<String> lines(InputFile file, int records) throws IOException {
        return Files.readAllLines(
                new DataCache(directory).provide(records, List.of(file)).resolve(file.fileName()));
    }

    private static Map<String, List<Long>> timesByDevice(List<String> lines) {
        return lines.stream()
                .collect(Collectors.groupingBy(
                        line -> field(line, "device_id"),
                        Collectors.mapping(line -> number(line, "ts"), Collectors.toList())));
    }

    private static Map<String, List<String>> rowsByKey(List<String> csv) {
        return csv.stream().skip(1).collect(Collectors.groupingBy(row -> row.split(",", -1)[0]));
    }

    private static Set<String> amounts(List<String> rows) {
        return rows.stream().map(row -> row.split(",", -1)[1]).collect(Collectors.toSet());
    }

    private static long number(String line, String name) {
        return Long.parseLong(field(line, name));
    }

    private static String field(String line, String name) {
        String key = '"' + name + "\":";
        int start = line.indexOf(key) + key.length();
        int comma = line.indexOf(',', start);
        return line.substring(start, comma < 0 ? line.length() - 1 : comma);
    }
}
