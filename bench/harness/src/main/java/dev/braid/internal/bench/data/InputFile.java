package dev.braid.internal.bench.data;

import java.io.IOException;
import java.io.Writer;

/** A generated input. Its bytes depend on the benchmark's size alone, not on which other files are made. */
public final class InputFile {
    public static final InputFile TEMPERATURE = Readings.PLAIN.of(Sensor.TEMPERATURE);
    public static final InputFile HUMIDITY = Readings.PLAIN.of(Sensor.HUMIDITY);
    public static final InputFile ORDERS = new InputFile("orders.jsonl", Shop::writeOrders);
    public static final InputFile CUSTOMERS = new InputFile("customers.csv", Shop::writeCustomers);
    public static final InputFile LEDGER =
            new InputFile("ledger.csv", (records, out) -> Book.LEDGER.write(records / 2, out));
    public static final InputFile BANK = new InputFile("bank.csv", (records, out) -> Book.BANK.write(records / 2, out));

    private final String fileName;
    private final Generator generator;

    InputFile(String fileName, Generator generator) {
        this.fileName = fileName;
        this.generator = generator;
    }

    public String fileName() {
        return fileName;
    }

    void write(int records, Writer out) throws IOException {
        generator.write(records, out);
    }

    @Override
    public String toString() {
        return fileName;
    }

    interface Generator {
        void write(int records, Writer out) throws IOException;
    }
}
