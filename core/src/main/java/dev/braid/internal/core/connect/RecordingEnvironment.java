package dev.braid.internal.core.connect;

import dev.braid.connector.Commons;
import dev.braid.connector.Environment;
import dev.braid.connector.Limits;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps warnings for the tally, and passes each on the first time: a file that is read twice warns twice. */
final class RecordingEnvironment implements Environment {
    /** A rule may run for years, and warn of late records in new words every few seconds. */
    private static final int MOST_KEPT = 200;

    private final Environment environment;
    private final Commons commons;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> notices = new LinkedHashSet<>();
    private final Map<String, String> lastTroubles = new HashMap<>();

    /** Warnings of outages that have ended, which are news if they come again. */
    private final Set<String> outdated = new HashSet<>();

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
    public boolean outputTakesColour() {
        return environment.outputTakesColour();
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
    public boolean trustsDefinitions() {
        return environment.trustsDefinitions();
    }

    @Override
    public void checkAllowed(Path path) {
        environment.checkAllowed(path);
    }

    @Override
    public synchronized void reportTrouble(String endpointName, @Nullable String trouble) {
        String last = trouble == null ? lastTroubles.remove(endpointName) : lastTroubles.put(endpointName, trouble);
        if (trouble == null && last != null && warnings.contains(last)) {
            outdated.add(last);
        }
        environment.reportTrouble(endpointName, trouble);
    }

    @Override
    public void log(String message) {
        environment.log(message);
    }

    @Override
    public synchronized void warn(String warning) {
        if (warnings.add(warning) || outdated.remove(warning)) {
            environment.warn(warning);
        }
        if (warnings.size() > MOST_KEPT) {
            String oldest = warnings.iterator().next();
            warnings.remove(oldest);
            outdated.remove(oldest);
        }
    }

    @Override
    public synchronized void notice(String notice) {
        if (notices.add(notice)) {
            environment.notice(notice);
        }
        if (notices.size() > MOST_KEPT) {
            notices.remove(notices.iterator().next());
        }
    }

    synchronized List<String> notices() {
        return List.copyOf(notices);
    }

    synchronized List<String> warnings() {
        return List.copyOf(warnings);
    }
}
