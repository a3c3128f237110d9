package dev.braid.internal.core.connect;

import dev.braid.connector.Commons;
import dev.braid.connector.Environment;
import dev.braid.connector.Limits;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps each warning for the tally, and passes it on the first time: a file that is read twice warns twice. */
final class RecordingEnvironment implements Environment {
    private final Environment environment;
    private final Commons commons;
    private final Set<String> warnings = new LinkedHashSet<>();

    RecordingEnvironment(Environment environment) {
        this.environment = environment;
        this.commons = environment.commons();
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
    public Commons commons() {
        return commons;
    }

    @Override
    public Optional<String> jobName() {
        return environment.jobName();
    }

    @Override
    public Clock clock() {
        return environment.clock();
    }

    @Override
    public void checkAllowed(Path path) {
        environment.checkAllowed(path);
    }

    @Override
    public void reportTrouble(String endpointName, @Nullable String trouble) {
        environment.reportTrouble(endpointName, trouble);
    }

    @Override
    public void log(String message) {
        environment.log(message);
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
