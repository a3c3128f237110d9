package dev.braid.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.internal.formats.json.JsonRecords;
import dev.braid.internal.formats.json.JsonSinkWriter;
import dev.braid.internal.formats.plugin.FormatPlugin;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.read.Records;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;

/** A format whose one column is its files' names, and whose output is its LABEL. */
public final class NamesPlugin implements FormatPlugin {
    @Override
    public List<String> extensions() {
        return List.of("names");
    }

    @Override
    public List<String> sinkProperties() {
        return List.of("LABEL");
    }

    @Override
    public Records read(List<InputFile> files, Endpoint endpoint, Environment environment) {
        List<Input> inputs = new ArrayList<>();
        for (InputFile file : files) {
            byte[] record = ("{\"n\":\"" + file.name() + "\"}").getBytes(UTF_8);
            inputs.add(new StreamInput(file.name(), new ByteArrayInputStream(record), false));
        }
        return new JsonRecords(inputs, null, true, environment);
    }

    @Override
    public Writing prepare(String outputName, Endpoint endpoint, Environment environment) {
        byte[] label = endpoint.property("LABEL").orElse("").getBytes(UTF_8);
        return (destination, layouts) -> {
            destination.write(label, 0, label.length);
            return JsonSinkWriter.lines(destination, layouts);
        };
    }
}
