package dev.braid.internal.bench.workload;

import dev.braid.internal.bench.data.InputFile;
import dev.braid.internal.bench.data.Readings;
import dev.braid.internal.bench.data.Sensor;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A job that is timed. To add one, add a constant here and a script of its name to {@code bench/workloads} and to each
 * peer's {@code workloads}. Those of the general group go in the folders' {@code general}, and Flink has none.
 */
public enum Workload {
    MERGE(Group.MAIN),
    WINDOW(Group.MAIN),
    INTERVAL(Group.MAIN),
    ASOF(Group.MAIN),
    LOOKUP(Group.MAIN),
    RECONCILE(Group.MAIN),
    /** The interval join on so few records that only starting and stopping are measured. */
    STARTUP(Group.MAIN),

    NO_WATERMARK(Readings.PLAIN),
    OUT_OF_ORDER(Readings.DELAYED),
    SHUFFLED(Readings.SHUFFLED),
    WIDE(Readings.WIDE),
    NESTED(Readings.NESTED),
    FIELD_ORDER(Readings.REORDERED),
    ESCAPES(Readings.ESCAPED),
    ISO_TIMES(Readings.ISO_TIME),
    CSV(Readings.CSV),
    GZIP_IN(Readings.GZIP),
    GZIP_OUT(Readings.PLAIN),
    COMPOSITE_KEY(Readings.TWO_PART_ID),
    COMPUTED_KEY(Readings.UNTIDY_ID),
    CONDITION(Readings.PLAIN),
    CHAIN(Readings.PLAIN),
    NEAREST(Readings.PLAIN),
    HOT_KEY(Readings.LOPSIDED),
    MILLION_KEYS(Readings.MILLION),
    NO_KEY(Readings.SPARSE),
    ONE_HOUR(Readings.SLOW);

    private static final int STARTUP_RECORDS = 10;

    /** A wide record has the bytes of some fourteen plain ones. */
    private static final int RECORDS_PER_WIDE_RECORD = 5;

    private final Group group;
    private final Readings readings;

    Workload(Group group) {
        this.group = group;
        this.readings = Readings.PLAIN;
    }

    Workload(Readings readings) {
        this.group = Group.GENERAL;
        this.readings = readings;
    }

    public Group group() {
        return group;
    }

    public List<InputFile> inputs() {
        return switch (this) {
            case LOOKUP -> List.of(InputFile.ORDERS, InputFile.CUSTOMERS);
            case RECONCILE -> List.of(InputFile.LEDGER, InputFile.BANK);
            case COMPUTED_KEY -> List.of(InputFile.TEMPERATURE, readings.of(Sensor.HUMIDITY));
            case CHAIN -> List.of(InputFile.TEMPERATURE, InputFile.HUMIDITY, readings.of(Sensor.PRESSURE));
            default -> readings.pair();
        };
    }

    public int records(int requested) {
        return switch (this) {
            case STARTUP -> STARTUP_RECORDS;
            case WIDE -> Math.max(1, requested / RECORDS_PER_WIDE_RECORD);
            default -> requested;
        };
    }

    /** Its path within a {@code workloads} folder. */
    public String scriptName() {
        return (group == Group.GENERAL ? "general/" : "") + (this == STARTUP ? INTERVAL : this) + ".sql";
    }

    /** How the name of the answer's file ends, which is what gives its format. */
    public String outputEnding() {
        return switch (this) {
            case CSV -> ".csv";
            case GZIP_OUT -> ".jsonl.gz";
            default -> ".jsonl";
        };
    }

    /** The field that must never go down from one row of the answer to the next. */
    public Optional<String> orderedBy() {
        return this == MERGE ? Optional.of("ts") : Optional.empty();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
