package dev.braid.internal.sql.schema;

import dev.braid.internal.core.time.TimeFormat;
import java.util.function.BooleanSupplier;

/** A field of a source, as the origin of a value. */
public final class SourceField {
    private final String source;
    private final String name;
    private final TimeFormat format;
    private final BooleanSupplier holdsText;

    /** {@code holdsText} may read the source, so it is asked only when the answer matters. */
    public SourceField(String source, String name, TimeFormat format, BooleanSupplier holdsText) {
        this.source = source;
        this.name = name;
        this.format = format;
        this.holdsText = holdsText;
    }

    public String source() {
        return source;
    }

    public String name() {
        return name;
    }

    TimeFormat format() {
        return format;
    }

    boolean holdsText() {
        return holdsText.getAsBoolean();
    }
}
