package dev.braid.internal.bench.data;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** How a reading is written as a line. */
enum Layout {
    PLAIN,
    /** Fifty fields, with the usual three at the start, in the middle and at the end. */
    WIDE,
    NESTED,
    /** Five fields, in an order that is drawn for each record. */
    REORDERED,
    /** Ids outside ASCII, which only the humidities escape, and a note with both kinds of text. */
    ESCAPED,
    ISO_TIME,
    CSV,
    /** A site and a number within it, in place of the id. */
    TWO_PART_ID,
    /** The id in capitals, with a space after it. */
    UNTIDY_ID;

    private static final int WIDE_FIELDS = 50;
    private static final int UNITS_PER_SITE = 100;
    private static final DateTimeFormatter ISO = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final List<String> STATES = List.of("ok", "idle", "charging", "needs service");
    private static final List<String> NOTES = List.of(
            "door \\\"B\\\" open\\nsince noon",
            "C:\\\\logs\\\\probe.txt",
            "température élevée à l’entrée",
            "K\\u00fchlraum\\t\\u2103",
            "倉庫の温度は正常です",
            "проверено 👍",
            "ok \\ud83d\\ude00");

    String header(Sensor sensor) {
        return this == CSV ? "device_id," + sensor.field() + ",ts\n" : "";
    }

    String line(Sensor sensor, Reading reading, Random random) {
        String value = "\"" + sensor.field() + "\":" + reading.value();
        String time = "\"ts\":" + reading.millis();
        String id = text("device_id", reading.deviceId());
        return switch (this) {
            case PLAIN -> object(id, value, time);
            case WIDE -> wide(id, value, time, random);
            case NESTED -> nested(reading, value, time, random);
            case REORDERED -> reordered(random, id, value, time, battery(random), text("state", pick(STATES, random)));
            case ESCAPED ->
                object(text("device_id", foreignId(sensor, reading)), value, text("note", pick(NOTES, random)), time);
            case ISO_TIME -> object(id, value, text("ts", ISO.format(Instant.ofEpochMilli(reading.millis()))));
            case CSV -> reading.deviceId() + "," + reading.value() + "," + reading.millis();
            case TWO_PART_ID -> object(site(reading), "\"unit\":" + reading.device() % UNITS_PER_SITE, value, time);
            case UNTIDY_ID -> object(text("device_id", reading.deviceId().toUpperCase(Locale.ROOT) + " "), value, time);
        };
    }

    private static String wide(String id, String value, String time, Random random) {
        String[] fields = new String[WIDE_FIELDS];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = switch (i % 4) {
                case 0 -> "\"count_" + i + "\":" + random.nextInt(100_000);
                case 1 -> "\"level_" + i + "\":" + Digits.shortest(random.nextInt(10_000));
                case 2 -> text("state_" + i, pick(STATES, random));
                default -> "\"flag_" + i + "\":" + (random.nextInt(10) == 0 ? "null" : random.nextBoolean());
            };
        }
        fields[0] = id;
        fields[WIDE_FIELDS / 2] = value;
        fields[WIDE_FIELDS - 1] = time;
        return object(fields);
    }

    private static String nested(Reading reading, String value, String time, Random random) {
        return object(
                "\"device\":" + object(text("id", reading.deviceId()), site(reading)),
                "\"data\":" + object("\"values\":" + object(value), battery(random)),
                "\"tags\":[\"indoor\",\"" + pick(STATES, random) + "\"]",
                time);
    }

    private static String reordered(Random random, String... fields) {
        Collections.shuffle(Arrays.asList(fields), random);
        return object(fields);
    }

    private static String foreignId(Sensor sensor, Reading reading) {
        return (sensor == Sensor.HUMIDITY ? "Ger\\u00e4t-\\u5317-" : "Gerät-北-") + Digits.padded(reading.device(), 5);
    }

    private static String site(Reading reading) {
        return text("site", "site-" + Digits.padded(reading.device() / UNITS_PER_SITE, 2));
    }

    private static String battery(Random random) {
        return "\"battery\":" + random.nextInt(101);
    }

    private static String text(String name, String escapedValue) {
        return "\"" + name + "\":\"" + escapedValue + "\"";
    }

    private static String object(String... fields) {
        return "{" + String.join(",", fields) + "}";
    }

    private static String pick(List<String> words, Random random) {
        return words.get(random.nextInt(words.size()));
    }
}
