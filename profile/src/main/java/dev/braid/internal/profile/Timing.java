package dev.braid.internal.profile;

import dev.braid.internal.core.time.EpochUnit;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a column would do as a stream's event time.
 *
 * @param unit of its numbers; null if it has none
 * @param unreadable how many of its values are no time
 * @param outOfOrder how many records have a time before the greatest that came earlier
 * @param greatestLagNanos by how much at most, which is the least {@code WATERMARK} under which none is late
 */
public record Timing(
        @Nullable EpochUnit unit,
        Instant earliest,
        Instant latest,
        long unreadable,
        long outOfOrder,
        long greatestLagNanos) {

    /** The properties of a stream whose event time is this column. */
    public Map<String, String> properties(String column) {
        Map<String, String> properties = new LinkedHashMap<>();
        properties.put("TIMESTAMP", column);
        if (unit != null && unit != EpochUnit.MILLISECONDS) {
            properties.put("TIMESTAMP_UNIT", unit.symbol());
        }
        return properties;
    }
}
