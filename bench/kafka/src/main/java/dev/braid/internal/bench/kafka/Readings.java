package dev.braid.internal.bench.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** The lambdas of both Java topologies. They work on JSON's tokens, which is as fast as a user's code is likely to be. */
final class Readings {
    private static final JsonFactory JSON = new JsonFactory();
    private static final double HOT = 25;

    /** The values are as they were spelled. A device's id needs no escapes. */
    record Reading(String device, String value, String time) {
        static Reading of(byte[] json) {
            String device = "";
            String value = "";
            String time = "";
            try (JsonParser parser = JSON.createParser(json)) {
                parser.nextToken();
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    parser.nextToken();
                    switch (name) {
                        case "device_id" -> device = parser.getText();
                        case "ts" -> time = parser.getText();
                        default -> value = parser.getText();
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new Reading(device, value, time);
        }
    }

    private Readings() {}

    static byte[] joined(byte[] temperature, byte @Nullable [] humidity) {
        Reading left = Reading.of(temperature);
        return row(
                left,
                "temperature",
                ",\"humidity\":"
                        + (humidity == null ? "null" : Reading.of(humidity).value()));
    }

    static boolean isHot(byte[] temperature) {
        return Double.parseDouble(Reading.of(temperature).value()) >= HOT;
    }

    static byte[] renamed(byte[] temperature) {
        return row(Reading.of(temperature), "hot", "");
    }

    private static byte[] row(Reading reading, String valueName, String more) {
        return ("{\"device_id\":\"" + reading.device() + "\",\"ts\":" + reading.time() + ",\"" + valueName + "\":"
                        + reading.value() + more + "}")
                .getBytes(UTF_8);
    }
}
