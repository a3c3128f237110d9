package dev.braid.internal.api.step;

import dev.braid.connector.Limits;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.internal.api.record.Carriers;
import dev.braid.internal.api.record.JsonObjects;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.formats.json.JsonPayloadDecoder;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a query the fields of each value, as the scan that it was planned with would have. */
public final class FieldReader implements RowStep.Change, RecordSink {
    /** The field with the record's key. */
    public static final String KEY = "_key";

    /** The field with the record's event time. */
    public static final String TIME = "_time";

    private final List<Scan.Field> fields;
    private final int width;
    private final Carriers carriers;
    private final JsonPayloadDecoder decoder;
    private final Scan scan;
    private final UnknownFields unknown;
    private final RowBuilder decoded = new RowBuilder();
    private final RowBuilder out = new RowBuilder();
    private boolean hasRead;

    public FieldReader(Scan scan, Limits limits, Carriers carriers, UnknownFields unknown) {
        Selection selection = new Selection(
                scan.fields().stream()
                        .map(field -> new Selection.Field(field.name(), Selection.Reading.DETECTED))
                        .toList(),
                scan.wholeRecord());
        this.fields = scan.fields();
        this.width = selection.width();
        this.carriers = carriers;
        this.unknown = unknown;
        this.scan = scan;
        unknown.expect(scan);
        this.decoder = new JsonPayloadDecoder(selection, limits);
    }

    @Override
    public @Nullable Row apply(Row row) {
        Object value = carriers.value(row);
        if (value == null) {
            return null;
        }
        decoder.decode(JsonObjects.document(value), 0, this);
        Row cells = decoded.finish();
        if (!hasRead) {
            hasRead = true;
            unknown.noteFirst(scan, value);
        }
        out.restartFrom(row, width);
        for (int slot = 0; slot < width; slot++) {
            String name = slot < fields.size() ? fields.get(slot).name() : "";
            if (name.equals(KEY)) {
                byte[] json = JsonObjects.json(carriers.key(row));
                out.addValue(JsonText.read(json, 0, json.length));
            } else if (name.equals(TIME)) {
                out.addValue(row.time() == Row.NO_TIME ? null : Times.instant(row.time()));
            } else {
                out.addCell(cells, slot);
            }
        }
        return out.finish();
    }

    @Override
    public RowBuilder begin(int part, long offset) {
        decoded.restart(width, Row.NO_TIME, false);
        return decoded;
    }

    @Override
    public void commit(byte[] raw, int from, int to) {}

    @Override
    public void malformed(int part, long offset, String rawText, String detail) {
        throw new ValueException(detail);
    }
}
