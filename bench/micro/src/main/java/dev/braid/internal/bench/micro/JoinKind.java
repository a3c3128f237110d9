package dev.braid.internal.bench.micro;

import dev.braid.internal.bench.data.InputFile;
import java.util.List;

/** A script for each join, on the data of the whole-process benchmark. */
public enum JoinKind {
    INTERVAL,
    WINDOW,
    ASOF,
    NEAREST,
    TABLE,
    UNBOUNDED,
    RECONCILE;

    private static final String SENSORS = """
            CREATE STREAM t () WITH (DATASOURCE="temperature.jsonl", TIMESTAMP="ts", WATERMARK="0s");
            CREATE STREAM h () WITH (DATASOURCE="humidity.jsonl", TIMESTAMP="ts", WATERMARK="0s");
            SELECT t.device_id, t.ts, temperature, humidity FROM t
            """;
    private static final String BOOKS = """
            CREATE STREAM ledger () WITH (DATASOURCE="ledger.csv");
            CREATE STREAM bank () WITH (DATASOURCE="bank.csv");
            SELECT ledger.amount AS booked, bank.amount AS paid
            """;

    String script() {
        return switch (this) {
            case INTERVAL -> SENSORS + "JOIN h ON t.device_id = h.device_id WITHIN 10ms;";
            case WINDOW -> SENSORS + "JOIN h ON t.device_id = h.device_id GROUP BY TumblingWindow(ss, 1);";
            case ASOF -> SENSORS + "ASOF JOIN h ON t.device_id = h.device_id AND t.ts >= h.ts;";
            case NEAREST -> SENSORS + "NEAREST JOIN h ON t.device_id = h.device_id WITHIN 1s;";
            case TABLE -> """
                CREATE STREAM orders () WITH (DATASOURCE="orders.jsonl");
                CREATE TABLE customers () WITH (DATASOURCE="customers.csv");
                SELECT order_id, item, name, address FROM orders JOIN customers USING (account_id);
                """;
            case UNBOUNDED -> BOOKS + "FROM ledger JOIN bank USING (ref);";
            case RECONCILE -> BOOKS + "FROM RECONCILE(ledger KEY (ref), bank KEY (ref));";
        };
    }

    List<InputFile> inputs() {
        return switch (this) {
            case INTERVAL, WINDOW, ASOF, NEAREST -> List.of(InputFile.TEMPERATURE, InputFile.HUMIDITY);
            case TABLE -> List.of(InputFile.ORDERS, InputFile.CUSTOMERS);
            case UNBOUNDED, RECONCILE -> List.of(InputFile.LEDGER, InputFile.BANK);
        };
    }

    /** The size of the data at which each input has half of these records. A book has half of a size. */
    int sizeFor(int records) {
        return inputs().contains(InputFile.LEDGER) ? records : records / 2;
    }
}
