package dev.braid.internal.bench.flink;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;

/** Runs a workload's script as a streaming job on a Flink cluster inside this process, with no checkpoints. */
public final class FlinkPeer {
    private static final Pattern STATEMENT_END = Pattern.compile(";\\s*\\n");
    private static final List<String> ADDRESS_OPTIONS = List.of(
            "jobmanager.bind-host",
            "jobmanager.rpc.address",
            "rest.address",
            "rest.bind-address",
            "taskmanager.bind-host",
            "taskmanager.host");

    private FlinkPeer() {}

    /** Takes a script, then the paths for its {@code ${data}} and {@code ${output}}. */
    public static void main(String[] arguments) throws IOException, ExecutionException, InterruptedException {
        TableEnvironment flink = TableEnvironment.create(EnvironmentSettings.newInstance()
                .inStreamingMode()
                .withConfiguration(configuration())
                .build());
        String script = Files.readString(Path.of(arguments[0]));
        for (String statement : STATEMENT_END.splitAsStream(script).toList()) {
            String complete = statement
                    .replace("${data}", insideLiteral(arguments[1]))
                    .replace("${output}", insideLiteral(arguments[2]));
            flink.executeSql(complete).await();
        }
        // The answer is written, so the cluster's orderly shutdown is not charged to Flink.
        System.exit(0);
    }

    private static Configuration configuration() {
        Configuration configuration = new Configuration();
        configuration.setString("parallelism.default", "1");
        configuration.setString("pipeline.auto-watermark-interval", "10 ms");
        configuration.setString("pipeline.object-reuse", "true");
        configuration.setString("state.backend.type", "hashmap");
        configuration.setString("table.exec.sink.upsert-materialize", "NONE");
        configuration.setString("table.local-time-zone", "UTC");
        ADDRESS_OPTIONS.forEach(option -> configuration.setString(option, "127.0.0.1"));
        return configuration;
    }

    private static String insideLiteral(String text) {
        return text.replace("'", "''");
    }
}
