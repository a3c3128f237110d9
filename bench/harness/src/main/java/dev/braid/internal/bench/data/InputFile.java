package dev.braid.internal.bench.data;

import java.io.IOException;
import java.io.Writer;

/** A generated input. Its bytes depend on the benchmark's size alone, not on which other files are made. */
public enum InputFile {
    TEMPERATURE("temperature.jsonl"),
    HUMIDITY("humidity.jsonl"),
    ORDERS("orders.jsonl"),
    CUSTOMERS("customers.csv"),
    LEDGER("ledger.csv"),
    BANK("bank.csv");

    private final String fileName;

    InputFile(String fileName) {
        this.fileName = fileName;
    }

    public String fileName() {
        return fileName;
    }

    void write(int records, Writer out) throws IOException {
        switch (this) {
            case TEMPERATURE -> Sensor.TEMPERATURE.write(records, out);
            case HUMIDITY -> Sensor.HUMIDITY.write(records, out);
            case ORDERS -> Shop.writeOrders(records, out);
            case CUSTOMERS -> Shop.writeCustomers(records, out);
            case LEDGER -> Book.LEDGER.write(records / 2, out);
            case BANK -> Book.BANK.write(records / 2, out);
        }
    }
}
