package dev.braid.internal.runtime.harness;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A row as plain values. A source's facts have the cells {@link #ID}, {@link #KEY}, {@link #VALUE} and {@link #TIME}. */
public record Fact(long time, boolean late, List<Object> cells) {
    public static final int ID = 0;
    public static final int KEY = 1;
    public static final int VALUE = 2;
    public static final int TIME = 3;
    public static final int WIDTH = 4;

    /** Stands for a cell of bytes, such as the tag of a keyed window, which mean nothing by themselves. */
    public static final String OPAQUE = "bytes";

    public static Fact of(String id, long time, Object key, Object value) {
        return new Fact(time, false, Arrays.asList(id, key, value, time == Row.NO_TIME ? null : time));
    }

    public static Fact of(Row row) {
        List<Object> cells = new ArrayList<>();
        for (int slot = 0; slot < row.width(); slot++) {
            cells.add(row.type(slot) == CellType.BYTES ? OPAQUE : row.value(slot));
        }
        return new Fact(row.time(), row.isLate(), cells);
    }

    public Object cell(int slot) {
        return cells.get(slot);
    }

    public boolean hasTime() {
        return time != Row.NO_TIME;
    }

    public Fact asLate() {
        return new Fact(time, true, cells);
    }

    /** The same fact with one more cell. */
    public Fact with(Object cell) {
        List<Object> wider = new ArrayList<>(cells);
        wider.add(cell);
        return new Fact(time, late, wider);
    }

    /** A row that does not start its array, as most do not. */
    public Row toRow(int source, long position) {
        ByteOutput bytes = new ByteOutput(64);
        bytes.writeUtf8("padding");
        RowBuilder row = new RowBuilder(bytes);
        row.begin(cells.size(), time, late);
        row.stampOrigin(source, 0, position);
        cells.forEach(row::addValue);
        return row.finish();
    }
}
