package dev.braid.internal.runtime;

import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.runtime.sink.SinkNode;
import dev.braid.internal.runtime.source.SourceNode;
import dev.braid.internal.runtime.work.Workers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;

/** One run of a plan in this process. The thread that calls {@link #run} runs every operator; others decode and encode. */
public final class EmbeddedJob {
    private final Plan plan;
    private final Connectors connectors;
    private final JobOptions options;
    private final Semaphore wakeUps = new Semaphore(0);
    private volatile boolean draining;

    public EmbeddedJob(Plan plan, Connectors connectors, JobOptions options) {
        this.plan = plan;
        this.connectors = connectors;
        this.options = options;
    }

    /** Returns when every source has ended or been drained, and every output is complete. */
    public Tally run() {
        plan.warnings().forEach(connectors.environment()::warn);
        try (Workers workers = new Workers("worker", options.threads() - 1)) {
            // One batch for each thread to work on, and enough to spare that none waits for a slow one.
            int depth = options.threads() + 2;
            SourceNode.Setting setting = new SourceNode.Setting(workers, depth, wakeUps::release, options.clock());
            Graph graph = new Graph(plan, connectors, options.rejects(), setting);
            Advisor advisor = new Advisor(plan, graph, connectors.environment());
            try {
                graph.start();
                readAll(new Scheduler(plan, graph.sources), new Pacemaker(graph, advisor, options.clock(), wakeUps));
                graph.outputs.forEach(SinkNode::finish);
            } finally {
                graph.sources.forEach(SourceNode::close);
                graph.outputs.forEach(SinkNode::close);
            }
            advisor.review(true);
            return tally(graph);
        }
    }

    /**
     * Ends the live sources after what they have already taken in, so that everything that waits is closed and {@link
     * #run} returns. Finite sources are still read to their ends. Any thread may call it.
     */
    public void drain() {
        draining = true;
        wakeUps.release();
    }

    private void readAll(Scheduler scheduler, Pacemaker pacemaker) {
        boolean live = plan.hasLiveSource();
        while (!scheduler.isDone()) {
            int unused = wakeUps.drainPermits();
            if (draining) {
                scheduler.drain();
            }
            if (!scheduler.giveTurn(options.rowsPerTurn())) {
                pacemaker.rest();
            } else if (live) {
                pacemaker.keepUp();
            }
        }
    }

    private Tally tally(Graph graph) {
        Map<String, Account> sources = new LinkedHashMap<>();
        graph.sources.forEach(source -> sources.put(source.name(), source.account()));
        List<Tally.StepCounts> steps = new ArrayList<>();
        graph.operatorsByStep.values().forEach(node -> steps.add(node.finalCounts()));
        Map<String, Long> sinks = new LinkedHashMap<>();
        graph.sinksByName.forEach((name, sink) -> sinks.put(name, sink.written()));
        return new Tally(sources, steps, sinks, connectors.warnings());
    }
}
