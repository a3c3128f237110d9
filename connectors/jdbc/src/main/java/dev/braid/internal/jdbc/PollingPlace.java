package dev.braid.internal.jdbc;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The greatest value that the job has had in the increasing column, and which rows with that value it has had. */
final class PollingPlace extends Place {
    @Nullable
    Object last;

    /** How often each has been taken, by what tells it from the others. */
    final Map<String, Integer> timesTaken = new HashMap<>();

    PollingPlace(String sourceName, String reading) {
        super(sourceName, reading);
    }

    /**
     * Moves past a chunk.
     *
     * @param identities of its rows that have the last value
     */
    void take(int count, Object lastValue, boolean valueIsNew, List<String> identities) {
        rows += count;
        last = lastValue;
        if (valueIsNew) {
            timesTaken.clear();
        }
        identities.forEach(identity -> timesTaken.merge(identity, 1, Integer::sum));
    }

    @Override
    void saveRest(StateWriter out) {
        RowBuilder value = new RowBuilder();
        value.restart(1, Row.NO_TIME, false);
        value.addValue(last);
        out.writeRow(value.finish());
        out.writeLong(timesTaken.size());
        timesTaken.forEach((identity, times) -> {
            out.writeText(identity);
            out.writeLong(times);
        });
    }

    @Override
    void restoreRest(StateReader in) {
        last = in.readRow().value(0);
        for (int left = in.readCount(); left > 0; left--) {
            timesTaken.put(in.readText(), in.readInt());
        }
    }
}
