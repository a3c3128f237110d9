package dev.braid.internal.flink.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Commons;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.sql.Script;
import dev.braid.internal.sql.ScriptPlanner;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A script's plan, with the environment of its client, which keeps what is printed. */
public abstract class PlannedScript implements Environment {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    protected final Commons commons = new Commons();
    protected final Connectors connectors = Connectors.installed(this);
    protected final Plan plan;

    protected PlannedScript(String script, Path folder) {
        Endpoint standardOutput = new Endpoint("stdout", "file", Map.of("PATH", "-"), folder);
        this.plan = ScriptPlanner.plan(
                new Script("test.sql", script, folder, Map.of(), name -> null, standardOutput, true), connectors);
    }

    /** In the order in which they were printed. */
    public List<String> printed() {
        return printed.toString(UTF_8).lines().toList();
    }

    @Override
    public OutputStream standardOutput() {
        return printed;
    }

    @Override
    public Commons commons() {
        return commons;
    }

    /** The tally has them. */
    @Override
    public void warn(String warning) {}
}
