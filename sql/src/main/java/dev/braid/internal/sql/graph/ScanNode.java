package dev.braid.internal.sql.graph;

import dev.braid.connector.Endpoint;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Scan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads those fields of a source that turn out to be used. */
public final class ScanNode extends Node {
    private final Endpoint source;
    private final boolean live;
    private final Map<String, Integer> cellsByName = new HashMap<>();
    private final Map<Integer, Scan.Field> fields = new LinkedHashMap<>();
    private final int wholeRecord;
    private Scan.@Nullable EventTime time;

    public ScanNode(Graph graph, Endpoint source, boolean live) {
        super(graph, List.of());
        this.source = source;
        this.live = live;
        this.wholeRecord = graph.newCell("*");
    }

    /** The cell of a field, which is the same each time that it is asked for. */
    public int field(Scan.Field field) {
        Integer cell = cellsByName.get(field.name());
        if (cell == null) {
            cell = graph.newCell(field.name());
            cellsByName.put(field.name(), cell);
            fields.put(cell, field);
        } else if (field.warnIfUnseen()) {
            fields.put(cell, field);
        }
        if (field.declaredType() != null) {
            // A value of the wrong type makes a record malformed, and that must not depend on what is selected.
            used.set(cell);
        }
        return cell;
    }

    public int wholeRecord() {
        return wholeRecord;
    }

    /** Names the event time, with a cell in place of its slot. */
    public void timeBy(Scan.EventTime eventTime) {
        time = eventTime;
        used.set(eventTime.slot());
    }

    /** The cell of the event time, which is never null in a row; nothing if there is none. */
    public @Nullable Integer timeCell() {
        return time == null ? null : time.slot();
    }

    String name() {
        return source.name();
    }

    @Override
    boolean setsRowsAside() {
        return true;
    }

    @Override
    void demand() {}

    @Override
    boolean arrange() {
        for (int cell : fields.keySet()) {
            if (used.get(cell)) {
                append(cell);
            }
        }
        if (used.get(wholeRecord)) {
            append(wholeRecord);
        }
        return true;
    }

    @Override
    Operation operation() {
        List<Scan.Field> read = new ArrayList<>();
        for (Map.Entry<Integer, Scan.Field> field : fields.entrySet()) {
            if (used.get(field.getKey())) {
                read.add(field.getValue());
            }
        }
        Scan.EventTime placedTime = time == null
                ? null
                : new Scan.EventTime(slot(time.slot()), time.format(), time.waitNanos(), time.rejectLate());
        return new Scan(source, live, read, used.get(wholeRecord), placedTime);
    }
}
