package dev.braid.internal.bench.micro;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Source;
import dev.braid.internal.core.connect.Connectors;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;

/** An environment in which a warning is a fault, since it means that a benchmark does not do what it should. */
record Surroundings(OutputStream standardOutput) implements Environment {
    static final Surroundings SILENT = new Surroundings(OutputStream.nullOutputStream());

    static Source open(Path file) {
        return open(file, SILENT);
    }

    static Source open(Path file, Environment environment) {
        return Connectors.installed(environment)
                .source(new Endpoint("input", "file", Map.of("DATASOURCE", file.toString()), Path.of("")));
    }

    @Override
    public void warn(String warning) {
        throw new IllegalStateException(warning);
    }
}
