package dev.braid.internal.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.Environment;
import dev.braid.connector.Findings;
import dev.braid.connector.Limits;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.read.InputBuffer;
import dev.braid.internal.formats.read.Records;
import dev.braid.internal.formats.read.Sample;
import dev.braid.internal.formats.read.Signatures;
import dev.braid.internal.formats.read.TextInput;
import dev.braid.row.Row;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Inputs that each hold JSON objects: one on each line, one after another, or in arrays. */
public final class JsonRecords implements Records {
    private final List<TextInput> inputs = new ArrayList<>();
    private final Limits limits;

    /**
     * Refuses a finite input that is evidently something else.
     *
     * @param encoding the user's {@code ENCODING}. Without it, live input is taken to be UTF-8, since nothing waits for it
     * @param formatIsGiven whether any text is to be read as JSON, whatever it looks like
     */
    public JsonRecords(List<Input> saved, @Nullable Charset encoding, boolean formatIsGiven, Environment environment) {
        limits = environment.limits();
        for (Input input : saved) {
            if (input.isLive()) {
                inputs.add(TextInput.assume(input, requireNonNullElse(encoding, UTF_8)));
                continue;
            }
            TextInput text = TextInput.ofJson(input, encoding);
            inputs.add(text);
            if (encoding == null && !text.isUtf8()) {
                environment.notice(text.name() + " is in " + text.encoding() + ".");
            }
            try (InputBuffer buffer = new InputBuffer(text, Input.Purpose.LOOK)) {
                buffer.fill();
                if (!formatIsGiven) {
                    Signatures.refuseMarkup(text.name(), buffer.bytes(), buffer.size());
                    Signatures.refuseSeparatedValues(text.name(), buffer.bytes(), buffer.size());
                }
            }
        }
    }

    @Override
    public Optional<Findings> findings() {
        TextInput first = inputs.get(0);
        Map<String, String> properties = first.isUtf8() ? Map.of() : Map.of("ENCODING", first.encoding());
        return Optional.of(
                new Findings("json", first.encoding(), null, 0, null, List.of(), List.of(), List.of(), properties));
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
