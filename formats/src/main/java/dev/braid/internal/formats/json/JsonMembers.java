package dev.braid.internal.formats.json;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.value.JsonEscapes;
import dev.braid.internal.formats.read.RowMap;
import dev.braid.internal.formats.text.ByteSearch;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Steps through the members of a JSON object that is valid and compact, showing each value as a cell. */
public final class JsonMembers {
    private final byte[] bytes;
    private int nameStart;
    private int nameEnd;
    private int valueEnd;

    /** The object's opening brace is at {@code from}. */
    public JsonMembers(byte[] bytes, int from) {
        this.bytes = bytes;
        valueEnd = from;
    }

    /** The object in a row's first cell, as a map. */
    public static RowMap asMap(Row document) {
        List<String> names = new ArrayList<>();
        for (JsonMembers members = new JsonMembers(document.bytes(), document.start(0)); members.next(); ) {
            names.add(members.name());
        }
        RowBuilder cells = new RowBuilder();
        cells.begin(names.size(), Row.NO_TIME, false);
        for (JsonMembers members = new JsonMembers(document.bytes(), document.start(0)); members.next(); ) {
            cells.add(members.type(), document.bytes(), members.start(), members.end());
        }
        return new RowMap(names, cells.finish());
    }

    /** Moves to the next member, if there is one. */
    public boolean next() {
        if (bytes[valueEnd] == '}' || bytes[valueEnd + 1] == '}') {
            return false;
        }
        nameStart = valueEnd + 1;
        nameEnd = JsonStrings.stringEnd(bytes, nameStart);
        int at = nameEnd + 1;
        int depth = 0;
        while (depth > 0 || (bytes[at] != ',' && bytes[at] != '}')) {
            if (bytes[at] == '{' || bytes[at] == '[') {
                depth++;
            } else if (bytes[at] == '}' || bytes[at] == ']') {
                depth--;
            }
            at = bytes[at] == '"' ? JsonStrings.stringEnd(bytes, at) : at + 1;
        }
        valueEnd = at;
        return true;
    }

    public String name() {
        return JsonEscapes.decode(bytes, nameStart, nameEnd);
    }

    /** Whether the name is spelled, quotes and all, exactly so. */
    public boolean nameIs(byte[] spelling) {
        return Arrays.equals(bytes, nameStart, nameEnd, spelling, 0, spelling.length);
    }

    /** Writes the member as it is spelled: name, colon and value. */
    public void copyTo(ByteOutput out) {
        out.write(bytes, nameStart, valueEnd);
    }

    public CellType type() {
        return switch (bytes[nameEnd + 1]) {
            case '"' -> isBareText() ? CellType.TEXT : CellType.JSON;
            case '{', '[' -> CellType.JSON;
            case 't', 'f' -> CellType.BOOLEAN;
            case 'n' -> CellType.NULL;
            default -> CellType.NUMBER;
        };
    }

    /** Where the cell's bytes start. */
    public int start() {
        return nameEnd + (isBareText() ? 2 : 1);
    }

    public int end() {
        return valueEnd - (isBareText() ? 1 : 0);
    }

    private boolean isBareText() {
        return bytes[nameEnd + 1] == '"' && ByteSearch.indexOf(bytes, nameEnd, valueEnd, '\\') < 0;
    }
}
