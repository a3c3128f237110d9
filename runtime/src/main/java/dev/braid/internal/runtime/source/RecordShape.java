package dev.braid.internal.runtime.source;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Selection;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.time.TimeFormat;
import dev.braid.internal.core.time.TimeReader;
import dev.braid.internal.core.value.DataType;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one source's records become rows: which cells they have, their declared types, and their time. */
final class RecordShape {
    private final int step;
    private final Scan scan;
    private final TimeReader times;
    private final boolean hasDeclaredTypes;
    private final List<@Nullable Conversion> conversions = new ArrayList<>();
    private final CustomCode.@Nullable MessageRows messageRows;

    RecordShape(int step, Scan scan) {
        this(step, scan, null);
    }

    RecordShape(int step, Scan scan, CustomCode.@Nullable MessageRows messageRows) {
        this.messageRows = messageRows;
        this.step = step;
        this.scan = scan;
        this.times = new TimeReader(
                scan.time() == null ? TimeFormat.STANDARD : scan.time().format());
        boolean declared = false;
        for (Scan.Field field : scan.fields()) {
            Scan.Declaration declaration = field.declaration();
            declared |= declaration != null;
            conversions.add(declaration == null ? null : new Conversion(field.name(), declaration));
        }
        this.hasDeclaredTypes = declared;
    }

    /** The shape that reads each record's time and nothing else. */
    RecordShape timeOnly() {
        Scan.EventTime time = requireNonNull(scan.time());
        Scan.EventTime alone = new Scan.EventTime(0, time.format(), time.waitNanos(), false);
        return new RecordShape(
                step, new Scan(scan.source(), false, List.of(scan.fields().get(time.slot())), false, alone));
    }

    int step() {
        return step;
    }

    Scan scan() {
        return scan;
    }

    CustomCode.@Nullable MessageRows messageRows() {
        return messageRows;
    }

    boolean hasDeclaredTypes() {
        return hasDeclaredTypes;
    }

    Selection selection() {
        List<Selection.Field> fields = new ArrayList<>();
        for (Scan.Field field : scan.fields()) {
            DataType type = field.declaredType();
            Selection.Reading reading = field.metadata() ? Selection.Reading.METADATA : Selection.Reading.DETECTED;
            if (type != null) {
                reading = type.isNumeric() ? Selection.Reading.NUMBER : Selection.Reading.TEXT;
            }
            fields.add(new Selection.Field(field.name(), reading, respellsDates(field, fields.size())));
        }
        return new Selection(fields, scan.wholeRecord());
    }

    private boolean respellsDates(Scan.Field field, int slot) {
        Scan.EventTime time = scan.time();
        if (field.metadata()
                || (time != null && time.slot() == slot && time.format().pattern() != null)) {
            return false;
        }
        Scan.Declaration declaration = field.declaration();
        if (declaration == null) {
            return true;
        }
        boolean isTime = declaration.type() == DataType.DATE || declaration.type() == DataType.DATETIME;
        return isTime && declaration.format().pattern() == null;
    }

    /** Adds the cells of a decoded record as their declared types, or throws {@link ValueException}. */
    void convert(Row decoded, RowBuilder out) {
        for (int slot = 0; slot < decoded.width(); slot++) {
            Conversion conversion = slot < conversions.size() ? conversions.get(slot) : null;
            if (conversion == null) {
                out.addCell(decoded, slot);
            } else {
                conversion.addCell(decoded, slot, out);
            }
        }
    }

    /** The row's event time, or throws {@link ValueException}. */
    long time(Row row, int slot) {
        try {
            return times.nanos(row, slot);
        } catch (ValueException e) {
            throw new ValueException(
                    "its time '" + scan.fields().get(slot).name() + "' cannot be read: " + e.problem());
        }
    }
}
