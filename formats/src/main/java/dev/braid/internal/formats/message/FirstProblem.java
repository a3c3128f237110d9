package dev.braid.internal.formats.message;

import dev.braid.connector.RecordSink;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes records with no cells, and remembers only why the first bad one was bad. */
final class FirstProblem implements RecordSink {
    private final RowBuilder ignored = new RowBuilder();
    private @Nullable String problem;

    Optional<String> get() {
        return Optional.ofNullable(problem);
    }

    @Override
    public RowBuilder begin(int part, long offset) {
        ignored.restart(0, Row.NO_TIME, false);
        return ignored;
    }

    @Override
    public void commit(byte[] raw, int from, int to) {}

    @Override
    public void malformed(int part, long offset, String rawText, String detail) {
        if (problem == null) {
            long record = MessagePositions.record(offset);
            problem = record == 0 ? detail : "in record " + record + ", " + detail;
        }
    }
}
