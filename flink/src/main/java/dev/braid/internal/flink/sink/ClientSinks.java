package dev.braid.internal.flink.sink;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Endpoint;
import dev.braid.internal.flink.plan.Route;
import dev.braid.internal.flink.tally.Report;
import dev.braid.internal.flink.task.Task;
import dev.braid.internal.flink.wire.Envelope;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The sinks whose rows come back to the process that submitted the job, as those of standard output must. */
public final class ClientSinks implements AutoCloseable {
    private final Task client;
    private final Map<Integer, RunningSink> sinks = new LinkedHashMap<>();

    public ClientSinks(Task client) {
        this.client = client;
        for (Route route : client.stages.routes()) {
            if (client.stages.isSink(route.to())
                    && isAtClient(RunningSink.writeOf(client, route.to()).sink())) {
                sinks.computeIfAbsent(route.to(), step -> new RunningSink(client, step, refusal -> {}));
            }
        }
    }

    public Set<Integer> steps() {
        return sinks.keySet();
    }

    public void start() {
        sinks.values().forEach(sink -> sink.node().start());
    }

    public synchronized void accept(Envelope envelope) {
        requireNonNull(sinks.get(client.stages.routes().get(envelope.route()).to()))
                .accept(envelope);
    }

    public synchronized void flush() {
        sinks.values().forEach(sink -> sink.node().flush());
    }

    public synchronized void finish() {
        sinks.values().forEach(sink -> sink.node().finish());
    }

    public synchronized void addCountsTo(Report report) {
        sinks.values().forEach(sink -> sink.addCountsTo(report));
    }

    @Override
    public synchronized void close() {
        sinks.values().forEach(RunningSink::close);
    }

    private static boolean isAtClient(Endpoint sink) {
        return sink.type().equals("log")
                || (sink.type().equals("file")
                        && sink.property("PATH").orElse("").equals("-"));
    }
}
