package dev.braid.internal.runtime.flow;

import dev.braid.connector.Source;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

/** Spells where a row's records were read. Any thread may ask. */
public final class Positions {
    private record Part(int step, int part) {}

    private final IntFunction<Source> sourcesByStep;
    private final Map<Part, Source> refreshed = new ConcurrentHashMap<>();

    public Positions(IntFunction<Source> sourcesByStep) {
        this.sourcesByStep = sourcesByStep;
    }

    /** The like of {@code a.jsonl:7}, or for a joined row {@code a.jsonl:7 + b.csv:2}. */
    public String of(Row row) {
        StringJoiner positions = new StringJoiner(" + ");
        for (Stamps.Origin origin : Stamps.origins(row)) {
            Source source = refreshed.getOrDefault(
                    new Part(origin.source(), origin.part()), sourcesByStep.apply(origin.source()));
            positions.add(source.position(origin.part(), origin.offset()));
        }
        return positions.toString();
    }

    /** Says which source to ask about one file of a table, whose new copy may have other files than the first had. */
    public void readAfresh(int step, int part, Source source) {
        refreshed.put(new Part(step, part), source);
    }
}
