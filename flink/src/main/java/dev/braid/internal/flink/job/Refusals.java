package dev.braid.internal.flink.job;

import dev.braid.connector.Endpoint;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.flink.sink.ClientSinks;
import dev.braid.internal.flink.task.Task;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;

/** What cannot run on a cluster, each with what to use instead. */
final class Refusals {
    private static final String OR_EMBEDDED = ", or use the embedded engine.";

    private Refusals() {}

    static void check(Plan plan, Connectors connectors) {
        for (Step step : plan.steps()) {
            if (step.operation() instanceof Scan scan) {
                checkSource(scan.source(), connectors);
            } else if (step.operation() instanceof Operation.Write write) {
                checkNoTopic(write.sink());
            }
        }
        checkEnds(plan, connectors);
    }

    /** For a job that its client does not follow. */
    static void checkNeedsNoClient(Task client) {
        try (ClientSinks sinks = new ClientSinks(client)) {
            for (int step : sinks.steps()) {
                String name = step == client.stages.rejectsLog()
                        ? "The rejects"
                        : "The rows of '" + client.stages.step(step).name() + "'";
                throw refusal(
                        name + " would be written by the program that submits the job, which does not stay for them.",
                        "Write them to a file, Kafka or a database, with --output or INSERT INTO.");
            }
        }
    }

    private static void checkSource(Endpoint source, Connectors connectors) {
        checkNoTopic(source);
        if (source.type().equals("httppush")) {
            throw refusal(
                    "'" + source.name()
                            + "' is an httppush source, and on Flink senders could not know which machine listens.",
                    "Let 'braid serve' take the posts in and write them to Kafka, and read that topic here.");
        }
        if (source.type().equals("file")
                && (source.property("DATASOURCE").orElse("").equals("-")
                        || connectors.source(source).files().stream().anyMatch(Refusals::isPipe))) {
            throw refusal(
                    "'" + source.name() + "' reads standard input or a pipe, which Flink's tasks do not have.",
                    "Save it in a file that every machine has" + OR_EMBEDDED);
        }
    }

    private static boolean isPipe(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file);
    }

    private static void checkNoTopic(Endpoint endpoint) {
        if (endpoint.type().equals("memory")) {
            throw refusal(
                    "'" + endpoint.name() + "' is a memory topic, which Flink's tasks cannot share.",
                    "Use a Kafka topic between jobs, and CREATE VIEW within one.");
        }
    }

    /** The embedded engine ends such tables when the streams have ended. On Flink their tasks do not learn of that. */
    private static void checkEnds(Plan plan, Connectors connectors) {
        BitSet tables = plan.feedsOnlyTables();
        String changing = null;
        for (int index = 0; index < plan.steps().size(); index++) {
            if (plan.steps().get(index).operation() instanceof Scan scan
                    && !scan.isLookedUp()
                    && (scan.isRefreshed() || connectors.source(scan.source()).isLive())) {
                if (!tables.get(index)) {
                    return;
                }
                changing = scan.source().name();
            }
        }
        if (changing != null) {
            throw refusal(
                    "The table '" + changing
                            + "' keeps changing and every stream is finite, so on Flink the job would never end.",
                    "Have the table read once, without REFRESH or FOLLOW, or on Kafka with STOP=\"end\"" + OR_EMBEDDED);
        }
    }

    private static BraidException refusal(String problem, String fix) {
        return new BraidException(ErrorCode.INVALID_QUERY, problem, fix);
    }
}
