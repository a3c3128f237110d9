package dev.braid.internal.sql.query;

import dev.braid.internal.core.time.Times;
import dev.braid.internal.sql.schema.Schema;
import dev.braid.internal.sql.schema.TimeField;
import dev.braid.internal.sql.schema.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the fields of a query's rows that still hold an event time, by which time passes through a memory topic. */
final class TimedFields {
    private TimedFields() {}

    /** Each one's name, and the least by which it can be later than its row's time. */
    static Map<String, Long> of(Schema selected, List<String> timeFieldNames) {
        List<String> names = new ArrayList<>(selected.columnNames());
        if (selected.isOpen()) {
            names.addAll(timeFieldNames);
        }
        Map<String, Long> offsets = new LinkedHashMap<>();
        for (String name : names) {
            Value value = selected.field(name);
            TimeField time = value == null ? null : value.time();
            if (time != null && time.gap().leastNanos() != Times.START) {
                offsets.put(name, time.gap().leastNanos());
            }
        }
        return offsets;
    }
}
