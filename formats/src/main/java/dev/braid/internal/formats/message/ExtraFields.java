package dev.braid.internal.formats.message;

import dev.braid.connector.Selection;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.formats.json.JsonMembers;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds to a payload's fields those that came beside it, which win over any of the same name. For one thread. */
final class ExtraFields {
    private static final int FROM_PAYLOAD = -1;

    private final List<String> names;
    private final List<String> foldedNames = new ArrayList<>();
    private final int[] extraOfSlot;
    private final Selection fromPayload;
    private final ByteOutput document = new ByteOutput(256);

    ExtraFields(Selection selection, List<String> names, List<String> metadata) {
        this.names = names;
        for (String name : names) {
            foldedNames.add(Spelling.fold(name));
        }
        extraOfSlot = new int[selection.fields().size()];
        List<Selection.Field> others = new ArrayList<>();
        for (int slot = 0; slot < extraOfSlot.length; slot++) {
            Selection.Field field = selection.fields().get(slot);
            extraOfSlot[slot] = field.reading() == Selection.Reading.METADATA
                    ? names.size() + metadata.indexOf(field.name())
                    : foldedNames.indexOf(Spelling.fold(field.name()));
            if (extraOfSlot[slot] == FROM_PAYLOAD) {
                others.add(field);
            }
        }
        fromPayload = new Selection(others, selection.wholeRecord());
    }

    boolean isEmpty() {
        return names.isEmpty() && fromPayload.fields().size() == extraOfSlot.length;
    }

    /** The cells that are left for the payload to give. */
    Selection fromPayload() {
        return fromPayload;
    }

    void combine(Row decoded, List<? extends @Nullable Object> values, RowBuilder out) {
        int next = 0;
        for (int extra : extraOfSlot) {
            if (extra == FROM_PAYLOAD) {
                out.addCell(decoded, next++);
            } else {
                out.addValue(values.get(extra));
            }
        }
        if (fromPayload.wholeRecord() && names.isEmpty()) {
            out.addCell(decoded, next);
        } else if (fromPayload.wholeRecord()) {
            addDocument(decoded.bytes(), decoded.start(next), values, out);
        }
    }

    private void addDocument(byte[] bytes, int from, List<? extends @Nullable Object> values, RowBuilder out) {
        document.truncate(0);
        document.write('{');
        for (JsonMembers members = new JsonMembers(bytes, from); members.next(); ) {
            if (!foldedNames.contains(Spelling.fold(members.name()))) {
                members.copyTo(document);
                document.write(',');
            }
        }
        for (int extra = 0; extra < names.size(); extra++) {
            JsonWriter.string(names.get(extra), document);
            document.write(':');
            JsonWriter.string(String.valueOf(values.get(extra)), document);
            document.write(extra + 1 < names.size() ? ',' : '}');
        }
        out.add(CellType.JSON, document.array(), 0, document.size());
    }
}
