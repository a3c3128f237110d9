package dev.braid.internal.formats.json;

import dev.braid.connector.Limits;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.read.InputBuffer;
import dev.braid.internal.formats.read.Records;
import dev.braid.internal.formats.read.Sample;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Inputs that each hold JSON Lines or one array of objects. */
public final class JsonRecords implements Records {
    private final List<Input> inputs;
    private final Limits limits;

    /** Refuses a finite input that is evidently not UTF-8 text. */
    public JsonRecords(List<Input> inputs, Limits limits) {
        this.inputs = List.copyOf(inputs);
        this.limits = limits;
        for (Input input : inputs) {
            if (!input.isLive()) {
                try (InputBuffer buffer = new InputBuffer(input, Input.Purpose.LOOK)) {
                    buffer.fill();
                }
            }
        }
    }

    @Override
    public Optional<List<String>> columns() {
        return Optional.empty();
    }

    @Override
    public List<Map<String, @Nullable Object>> sample() {
        Sample sample = new Sample(1);
        for (int part = 0; part < inputs.size() && !sample.isFull(); part++) {
            sample.takeFrom(reader(part, new Selection(List.of(), true), Input.Purpose.GLANCE));
        }
        List<Map<String, @Nullable Object>> records = new ArrayList<>();
        for (Row row : sample.rows()) {
            records.add(JsonMembers.asMap(row));
        }
        return records;
    }

    @Override
    public SourceReader read(int part, Selection selection) {
        return reader(part, selection, Input.Purpose.READ);
    }

    private SourceReader reader(int part, Selection selection, Input.Purpose purpose) {
        return new JsonReader(new InputBuffer(inputs.get(part), purpose), new JsonDecoders(part, selection, limits));
    }
}
