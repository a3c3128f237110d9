package dev.braid.internal.flink.sink;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.flink.plan.Route;
import dev.braid.internal.flink.tally.Report;
import dev.braid.internal.flink.tally.Tallies;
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
            if (client.stages.isSink(route.to()) && Sinks.isAtClient(client, route.to())) {
                sinks.computeIfAbsent(route.to(), step -> new RunningSink(client, step, refusal -> {}));
            }
        }
    }

    public Set<Integer> steps() {
        return sinks.keySet();
    }

    public void start() {
        sinks.values().forEach(RunningSink::start);
    }

    public synchronized void accept(Envelope envelope) {
        requireNonNull(sinks.get(client.stages.routes().get(envelope.route()).to()))
                .accept(envelope);
    }

    public synchronized void flush() {
        sinks.values().forEach(sink -> sink.node().flush());
    }

    /** Completes all but the reports, once the job has ended. */
    public synchronized void finish() {
        RunningSink rejects = sinks.get(client.stages.rejectsLog());
        if (rejects != null) {
            LastWords.addRejectsTo(rejects, client);
        }
        sinks.values().forEach(sink -> sink.node().finish());
    }

    /** The sum is the job's last. */
    public synchronized void finishReports(Report sum) {
        sinks.values()
                .forEach(sink ->
                        sink.node().finishReport(() -> Tallies.of(client.stages, sum, client.connectors, true)));
    }

    public synchronized void addCountsTo(Report report) {
        sinks.values().forEach(sink -> sink.addCountsTo(report));
    }

    @Override
    public synchronized void close() {
        sinks.values().forEach(RunningSink::close);
    }
}
