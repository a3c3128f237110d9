package dev.braid.internal.sql.catalog;

import dev.braid.connector.SourceConnector;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Property;
import org.jspecify.annotations.Nullable;

/**
 * What a table's properties say of which rows it keeps.
 *
 * @param lookup whether it has {@code KIND="lookup"}
 * @param retained the {@code RETAIN_SIZE}
 * @param refreshNanos the {@code REFRESH}, or {@code Times.END} if it is read once
 */
public record TableSettings(
        boolean lookup, @Nullable Name key, @Nullable Long retained, long refreshNanos) {

    private static final String FINITE = "FINITE";

    static TableSettings take(Properties properties) {
        Property key = properties.take("KEY");
        Property refresh = properties.take("REFRESH");
        boolean pulled = properties.says("TYPE", "httppull") && !properties.says(FINITE, "false");
        boolean file = !properties.has("TYPE") || properties.says("TYPE", "file");
        // To a stream, each reading adds its records. To a table it is the whole, unless files are taken away once
        // read.
        if (pulled || (file && !properties.has("ACTIONAFTERREAD"))) {
            Property interval = properties.take("INTERVAL");
            if (refresh != null && interval != null) {
                throw Properties.invalid(
                        interval, "For a table, INTERVAL and REFRESH say the same thing.", "Remove one.");
            }
            refresh = interval == null || interval.value().equals("0") ? refresh : interval;
        }
        if (properties.says("TYPE", "kafka")) {
            properties.supply(SourceConnector.IS_TABLE, "true");
        }
        if (pulled) {
            // To skip a copy that is the same as the last would change nothing.
            Property unused = properties.take("INCREMENTAL");
            properties.supply(FINITE, "true");
        }
        return new TableSettings(
                isLookup(properties.take("KIND")),
                key == null ? null : new Name(key.valueSpan(), key.value()),
                retained(properties.take("RETAIN_SIZE")),
                refreshNanos(refresh));
    }

    public boolean isRefreshed() {
        return refreshNanos != Times.END;
    }

    private static boolean isLookup(@Nullable Property kind) {
        if (kind == null || kind.value().equalsIgnoreCase("scan")) {
            return false;
        }
        if (!kind.value().equalsIgnoreCase("lookup")) {
            throw Properties.invalid(kind, "KIND cannot be '" + kind.value() + "'.", "Use one of: scan, lookup.");
        }
        return true;
    }

    private static @Nullable Long retained(@Nullable Property size) {
        if (size == null) {
            return null;
        }
        if (!size.value().matches("0*[1-9][0-9]{0,17}")) {
            throw Properties.invalid(
                    size,
                    "RETAIN_SIZE cannot be '" + size.value() + "'.",
                    "Write how many rows to keep, as a whole number above 0.");
        }
        return Long.valueOf(size.value());
    }

    private static long refreshNanos(@Nullable Property period) {
        if (period == null) {
            return Times.END;
        }
        String text = period.value();
        long nanos =
                Durations.parse(text.matches("[0-9]+") ? text + "ms" : text).orElse(0);
        if (nanos <= 0) {
            throw Properties.invalid(
                    period,
                    period.name().text() + " needs a duration above 0, and '" + text + "' is not one.",
                    "Write one like 30s or 5m.");
        }
        return nanos;
    }
}
