package dev.braid.internal.bench.workload;

import dev.braid.internal.bench.data.InputFile;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A job that every engine does. To add one, add a constant here and a script of its name to {@code bench/workloads}
 * and to each peer's {@code workloads}.
 */
public enum Workload {
    MERGE(InputFile.TEMPERATURE, InputFile.HUMIDITY),
    WINDOW(InputFile.TEMPERATURE, InputFile.HUMIDITY),
    INTERVAL(InputFile.TEMPERATURE, InputFile.HUMIDITY),
    ASOF(InputFile.TEMPERATURE, InputFile.HUMIDITY),
    LOOKUP(InputFile.ORDERS, InputFile.CUSTOMERS),
    RECONCILE(InputFile.LEDGER, InputFile.BANK),
    /** The interval join on so few records that only starting and stopping are measured. */
    STARTUP(InputFile.TEMPERATURE, InputFile.HUMIDITY);

    private static final int STARTUP_RECORDS = 10;

    private final InputFile left;
    private final InputFile right;

    Workload(InputFile left, InputFile right) {
        this.left = left;
        this.right = right;
    }

    public List<InputFile> inputs() {
        return List.of(left, right);
    }

    public int records(int requested) {
        return this == STARTUP ? STARTUP_RECORDS : requested;
    }

    public String scriptName() {
        return (this == STARTUP ? INTERVAL : this) + ".sql";
    }

    /** The field that must never go down from one row of the answer to the next. */
    public Optional<String> orderedBy() {
        return this == MERGE ? Optional.of("ts") : Optional.empty();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
