package dev.braid.internal.api.node;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Layout;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.plan.Operation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers the streams that are written to each sink, which is one step however many there are. */
final class Writes {
    private record Write(Endpoint sink, List<Layout> layouts, List<Planned> inputs) {}

    private final Map<String, Write> bySink = new LinkedHashMap<>();

    void add(Endpoint sink, Layout layout, Planned rows) {
        Write write =
                bySink.computeIfAbsent(sink.name(), name -> new Write(sink, new ArrayList<>(), new ArrayList<>()));
        if (!write.sink().equals(sink)) {
            throw new BraidException(
                    ErrorCode.DUPLICATE_NAME,
                    "Another sink, with other properties, is already named '" + sink.name() + "'.",
                    "Give both the same properties, or choose another name.");
        }
        write.layouts().add(layout);
        write.inputs().add(rows);
    }

    void addTo(Planner planner) {
        bySink.forEach((name, write) ->
                planner.add(name, new Operation.Write(write.sink(), write.layouts()), write.inputs(), 0));
    }
}
