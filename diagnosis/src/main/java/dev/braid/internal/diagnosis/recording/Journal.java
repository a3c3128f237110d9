package dev.braid.internal.diagnosis.recording;

import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.runtime.flow.Witness;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** All that one step was given, in order. */
public final class Journal {
    /** What happened to a row. */
    public enum Event {
        ARRIVED,
        RETRACTED,
        /** It would have come now, had an earlier step not set it aside as late. */
        HELD_BACK
    }

    /** What is kept of a row besides its bytes, here and while its partners are searched for. */
    private static final int BYTES_PER_ROW = 80;

    private final List<KeptRows> inputs = new ArrayList<>();
    private final Allowance allowance;
    private long[] rows = new long[64];
    private Event[] events = new Event[64];
    private int size;

    public Journal(int inputCount, Allowance allowance) {
        this.allowance = allowance;
        for (int input = 0; input < inputCount; input++) {
            inputs.add(new KeptRows());
        }
    }

    public Witness witness(int input) {
        KeptRows kept = inputs.get(input);
        return new Witness() {
            @Override
            public void arrived(Row row) {
                note(Event.ARRIVED, input, keep(input, row));
            }

            @Override
            public void retracted(Row row) {
                note(Event.RETRACTED, input, kept.numberOf(row, number -> true));
            }

            @Override
            public void ended(Row row, Outcome outcome) {
                if (outcome != Outcome.MATCHED) {
                    kept.end(row, outcome);
                }
            }
        };
    }

    void addHeldBack(int input, Row row) {
        int number = keep(input, row);
        inputs.get(input).row(number).markLate();
        inputs.get(input).end(number, Outcome.LATE);
        note(Event.HELD_BACK, input, number);
    }

    public KeptRows rows(int input) {
        return inputs.get(input);
    }

    public int inputCount() {
        return inputs.size();
    }

    public int size() {
        return size;
    }

    public Event event(int entry) {
        return events[entry];
    }

    public int input(int entry) {
        return (int) (rows[entry] >>> Integer.SIZE);
    }

    public int number(int entry) {
        return (int) rows[entry];
    }

    public Row row(int entry) {
        return inputs.get(input(entry)).row(number(entry));
    }

    private int keep(int input, Row row) {
        allowance.spend(row.sizeInBytes() + BYTES_PER_ROW);
        return inputs.get(input).add(row);
    }

    private void note(Event event, int input, int number) {
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, size * 2);
            events = Arrays.copyOf(events, size * 2);
        }
        rows[size] = ((long) input << Integer.SIZE) | number;
        events[size++] = event;
    }
}
