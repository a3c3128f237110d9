package dev.braid.internal.runtime.flow;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Source;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import java.util.Map;
import java.util.StringJoiner;

/** Spells where a row's records were read. */
public final class Positions {
    private final Map<Integer, Source> sourcesByStep;

    public Positions(Map<Integer, Source> sourcesByStep) {
        this.sourcesByStep = sourcesByStep;
    }

    /** The like of {@code a.jsonl:7}, or for a joined row {@code a.jsonl:7 + b.csv:2}. */
    public String of(Row row) {
        StringJoiner positions = new StringJoiner(" + ");
        for (Stamps.Origin origin : Stamps.origins(row)) {
            positions.add(requireNonNull(sourcesByStep.get(origin.source())).position(origin.part(), origin.offset()));
        }
        return positions.toString();
    }
}
