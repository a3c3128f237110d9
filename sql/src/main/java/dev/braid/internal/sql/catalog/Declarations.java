package dev.braid.internal.sql.catalog;

import dev.braid.connector.Endpoint;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.time.TimeFormat;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Property;
import dev.braid.internal.sql.syntax.ScriptText;
import dev.braid.internal.sql.syntax.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks {@code WITH} lists that come from Java, by the rules of a script's. The places in its errors mean nothing. */
public final class Declarations {
    private static final Span NOWHERE = new Span(new ScriptText("", ""), 0, 0);

    /**
     * A source that has been checked, and not opened.
     *
     * @param timeField the {@code TIMESTAMP}
     * @param waitNanos the {@code WATERMARK}
     * @param idleNanos the {@code IDLE}, or {@code Times.END}
     */
    public record Stream(
            Endpoint endpoint,
            @Nullable String timeField,
            TimeFormat format,
            @Nullable Long waitNanos,
            boolean rejectLate,
            long idleNanos) {}

    private Declarations() {}

    public static Stream stream(String name, Map<String, String> with, Path baseFolder, Connectors connectors) {
        Properties properties = properties(with);
        TimeSettings time = TimeSettings.take(properties);
        return new Stream(
                properties.endpoint(new Name(NOWHERE, name), baseFolder, connectors::sourceConnector),
                time.field() == null ? null : time.field().text(),
                time.format(),
                time.waitNanos(),
                time.rejectLate(),
                time.idleNanos());
    }

    public static Endpoint sink(String name, Map<String, String> with, Path baseFolder, Connectors connectors) {
        return properties(with).endpoint(new Name(NOWHERE, name), baseFolder, connectors::sinkConnector);
    }

    private static Properties properties(Map<String, String> with) {
        List<Property> properties = new ArrayList<>();
        with.forEach((name, value) -> properties.add(new Property(new Name(NOWHERE, name), NOWHERE, value)));
        return new Properties(properties);
    }
}
