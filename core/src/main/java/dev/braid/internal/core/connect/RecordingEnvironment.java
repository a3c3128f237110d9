package dev.braid.internal.core.connect;

import dev.braid.connector.Environment;
import dev.braid.connector.Limits;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Keeps each warning for the tally, and passes it on the first time: a file that is read twice warns twice. */
final class RecordingEnvironment implements Environment {
    private final Environment environment;
    private final Set<String> warnings = new LinkedHashSet<>();

    RecordingEnvironment(Environment environment) {
        this.environment = environment;
    }

    @Override
    public Limits limits() {
        return environment.limits();
    }

    @Override
    public InputStream standardInput() {
        return environment.standardInput();
    }

    @Override
    public OutputStream standardOutput() {
        return environment.standardOutput();
    }

    @Override
    public boolean outputIsTerminal() {
        return environment.outputIsTerminal();
    }

    @Override
    public synchronized void warn(String warning) {
        if (warnings.add(warning)) {
            environment.warn(warning);
        }
    }

    synchronized List<String> warnings() {
        return List.copyOf(warnings);
    }
}
