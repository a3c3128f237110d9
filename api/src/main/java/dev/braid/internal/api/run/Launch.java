package dev.braid.internal.api.run;

import dev.braid.connector.Commons;
import dev.braid.connector.Limits;
import dev.braid.internal.api.edge.Pipes;
import dev.braid.internal.api.node.Blueprint;
import dev.braid.internal.api.node.Planner;
import dev.braid.internal.core.connect.LimitSettings;
import dev.braid.internal.core.explain.Explanation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.runtime.Execution;
import dev.braid.internal.runtime.JobOptions;
import dev.braid.internal.runtime.checkpoint.Durability;
import dev.braid.row.Row;
import java.time.Clock;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** One job, planned and checked, with all that it must free. */
final class Launch implements AutoCloseable {
    private static final String LIMIT_PREFIX = "limit.";

    final Execution execution;
    final boolean keepsState;
    private final Plan plan;
    private final Commons commons = new Commons();

    Launch(Blueprint topology, Properties properties, Clock clock, @Nullable Pipes pipes, Runnable wakeUp) {
        Map<String, Object> configuration = configuration(properties);
        // A test driver opens no file.
        Durability durability = pipes == null ? StateSettings.of(configuration) : null;
        this.keepsState = durability != null;
        Planner planner = new Planner(
                topology,
                configuration,
                new JobEnvironment(limits(configuration), clock, commons),
                pipes,
                this::position);
        int threads = pipes == null ? Runtime.getRuntime().availableProcessors() : 1;
        try {
            this.plan = planner.plan();
            this.execution = new Execution(
                    plan,
                    planner.connectors(),
                    JobOptions.withCode(threads, planner.code()).keeping(durability),
                    wakeUp);
        } catch (RuntimeException | Error e) {
            commons.close();
            throw e;
        }
    }

    /** Creates the outputs and starts to listen. */
    void open() {
        try {
            execution.open();
            commons.seal();
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    String describe() {
        return String.join("\n", Explanation.of(plan));
    }

    @Override
    public void close() {
        try (commons) {
            execution.close();
        }
    }

    private String position(Row row) {
        return execution.position(row);
    }

    private static Limits limits(Map<String, Object> configuration) {
        Map<String, String> given = new HashMap<>();
        configuration.forEach((name, value) -> {
            if (name.startsWith(LIMIT_PREFIX)) {
                given.put(name.substring(LIMIT_PREFIX.length()), value.toString());
            }
        });
        return LimitSettings.parse(given);
    }

    /** Values need not be text: Kafka's settings may be numbers, lists or classes. */
    private static Map<String, Object> configuration(Properties properties) {
        Map<String, Object> all = new HashMap<>();
        properties.stringPropertyNames().forEach(name -> all.put(name, properties.getProperty(name)));
        properties.forEach((name, value) -> all.put(name.toString(), value));
        return Collections.unmodifiableMap(all);
    }
}
