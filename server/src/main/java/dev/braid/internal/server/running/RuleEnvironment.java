package dev.braid.internal.server.running;

import dev.braid.connector.Commons;
import dev.braid.connector.Environment;
import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** What a server lends to one run of one rule or canvas. */
public final class RuleEnvironment implements Environment {
    private final Site site;
    private final String ruleId;
    private final Map<String, String> troubles = new ConcurrentSkipListMap<>();
    private final List<String> earlyWarnings = new ArrayList<>();
    private boolean logging;

    public RuleEnvironment(Site site, String ruleId) {
        this.site = site;
        this.ruleId = ruleId;
    }

    /** What keeps each source or sink from working at present, by its name. */
    public Map<String, String> troubles() {
        return new TreeMap<>(troubles);
    }

    /** A rule that is only being checked has no place in the log. */
    public synchronized void startLogging() {
        logging = true;
        earlyWarnings.forEach(this::warn);
        earlyWarnings.clear();
    }

    @Override
    public synchronized void warn(String warning) {
        if (logging) {
            site.log().warn("rule " + ruleId + ": " + warning);
        } else {
            earlyWarnings.add(warning);
        }
    }

    @Override
    public void reportTrouble(String endpointName, @Nullable String trouble) {
        if (trouble != null) {
            troubles.put(endpointName, trouble);
        } else if (troubles.remove(endpointName) != null) {
            site.log().info("rule " + ruleId + ": " + endpointName + " works again");
        }
    }

    @Override
    public void log(String message) {
        site.log().message(ruleId, message);
    }

    @Override
    public boolean trustsDefinitions() {
        return false;
    }

    @Override
    public void checkAllowed(Path path) {
        site.data().checkAllowed(path);
    }

    @Override
    public Optional<String> jobName() {
        return Optional.of(ruleId);
    }

    @Override
    public Commons commons() {
        return site.commons();
    }

    @Override
    public Clock clock() {
        return site.clock();
    }

    @Override
    public Limits limits() {
        return site.limits();
    }

    @Override
    public InputStream standardInput() {
        throw new BraidException(
                ErrorCode.INVALID_PROPERTY, "A server's rules cannot read standard input.", "Name a file or a topic.");
    }

    @Override
    public OutputStream standardOutput() {
        throw new BraidException(
                ErrorCode.INVALID_PROPERTY, "A server's rules cannot write standard output.", "Use the log action.");
    }
}
