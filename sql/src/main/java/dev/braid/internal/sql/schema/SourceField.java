package dev.braid.internal.sql.schema;

import dev.braid.internal.core.time.TimeFormat;
import dev.braid.internal.sql.graph.Mentions;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** A field of a source, as the origin of a value. */
public final class SourceField {
    private final String source;
    private final String name;
    private final int cell;
    private final Mentions mentions;
    private final TimeFormat format;
    private final BooleanSupplier holdsText;

    /** {@code holdsText} may read the source, so it is asked only when the answer matters. */
    public SourceField(
            String source, String name, int cell, Mentions mentions, TimeFormat format, BooleanSupplier holdsText) {
        this.source = source;
        this.name = name;
        this.cell = cell;
        this.mentions = mentions;
        this.format = format;
        this.holdsText = holdsText;
    }

    /** Notes that the script names one of these fields, so that a run warns if no record has any of them. */
    static void mention(Set<SourceField> fields) {
        Set<Integer> cells = new HashSet<>();
        for (SourceField field : fields) {
            cells.add(field.cell);
        }
        if (!fields.isEmpty()) {
            fields.iterator().next().mentions.add(cells);
        }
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
