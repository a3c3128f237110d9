package dev.braid.internal.bench.data;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Random;

/** The kinds of sensor file. Each differs from the plain one in one way. */
public enum Readings {
    PLAIN(".jsonl", Layout.PLAIN),
    GZIP(".jsonl.gz", Layout.PLAIN),
    CSV(".csv", Layout.CSV),
    WIDE("-wide.jsonl", Layout.WIDE),
    NESTED("-nested.jsonl", Layout.NESTED),
    REORDERED("-reordered.jsonl", Layout.REORDERED),
    ESCAPED("-escaped.jsonl", Layout.ESCAPED),
    ISO_TIME("-iso.jsonl", Layout.ISO_TIME),
    TWO_PART_ID("-sites.jsonl", Layout.TWO_PART_ID),
    UNTIDY_ID("-untidy.jsonl", Layout.UNTIDY_ID),
    DELAYED("-delayed.jsonl", Fleet.STEADY, Arrival.DELAYED, Layout.PLAIN),
    SHUFFLED("-shuffled.jsonl", Fleet.STEADY, Arrival.SHUFFLED, Layout.PLAIN),
    LOPSIDED("-lopsided.jsonl", Fleet.LOPSIDED),
    MILLION("-million.jsonl", Fleet.MILLION),
    SPARSE("-sparse.jsonl", Fleet.SPARSE),
    SLOW("-slow.jsonl", Fleet.SLOW);

    private final String ending;
    private final Fleet fleet;
    private final Arrival arrival;
    private final Layout layout;

    Readings(String ending, Layout layout) {
        this(ending, Fleet.STEADY, Arrival.IN_ORDER, layout);
    }

    Readings(String ending, Fleet fleet) {
        this(ending, fleet, Arrival.IN_ORDER, Layout.PLAIN);
    }

    Readings(String ending, Fleet fleet, Arrival arrival, Layout layout) {
        this.ending = ending;
        this.fleet = fleet;
        this.arrival = arrival;
        this.layout = layout;
    }

    public InputFile of(Sensor sensor) {
        return new InputFile(sensor.field() + ending, (records, out) -> write(sensor, records, out));
    }

    /** The temperatures and the humidities. */
    public List<InputFile> pair() {
        return List.of(of(Sensor.TEMPERATURE), of(Sensor.HUMIDITY));
    }

    private void write(Sensor sensor, int records, Writer out) throws IOException {
        Random random = new Random(("layout of " + sensor.field()).hashCode());
        out.write(layout.header(sensor));
        arrival.deliver(fleet, sensor, records, reading -> {
            out.write(layout.line(sensor, reading, random));
            out.write('\n');
        });
    }
}
