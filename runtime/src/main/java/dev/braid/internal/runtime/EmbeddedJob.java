package dev.braid.internal.runtime;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.runtime.flow.OperatorNode;
import dev.braid.internal.runtime.sink.SinkNode;
import dev.braid.internal.runtime.source.Doubts;
import dev.braid.internal.runtime.source.SourceNode;
import dev.braid.internal.runtime.work.Workers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;

/** Runs a plan in this process. The calling thread runs every operator; others decode and encode. */
public final class EmbeddedJob {
    private EmbeddedJob() {}

    /** Returns when every source has ended and every output is complete.  */
    public static Tally run(Plan plan, Connectors connectors, JobOptions options) {
        plan.warnings().forEach(connectors.environment()::warn);
        Semaphore liveInput = new Semaphore(0);
        try (Workers workers = new Workers("worker", options.threads() - 1)) {
            // One batch for each thread to work on, and enough to spare that none waits for a slow one.
            int depth = options.threads() + 2;
            SourceNode.Setting setting = new SourceNode.Setting(workers, depth, liveInput::release, options.clock());
            Graph graph = new Graph(plan, connectors, options.rejects(), setting);
            try {
                graph.start();
                new Scheduler(plan, graph.sources, liveInput)
                        .run(options.rowsPerTurn(), () -> graph.outputs.forEach(SinkNode::flush));
                graph.outputs.forEach(SinkNode::finish);
            } finally {
                graph.sources.forEach(SourceNode::close);
                graph.outputs.forEach(SinkNode::close);
            }
            return tally(plan, graph, connectors);
        }
    }

    private static Tally tally(Plan plan, Graph graph, Connectors connectors) {
        List<Tally.StepCounts> steps = new ArrayList<>();
        List<Input> lostLateRecords = new ArrayList<>();
        for (Map.Entry<Integer, OperatorNode> entry : graph.operatorsByStep.entrySet()) {
            Tally.StepCounts counts = entry.getValue().finalCounts();
            steps.add(counts);
            for (Input input : plan.steps().get(entry.getKey()).inputs()) {
                if (requireNonNull(counts.inputs().get(input.alias())).of(Outcome.LATE) > 0) {
                    lostLateRecords.add(input);
                }
            }
        }
        BitSet lateSources = plan.upstreamOf(lostLateRecords);
        Map<String, Account> sources = new LinkedHashMap<>();
        for (SourceNode source : graph.sources) {
            sources.put(source.name(), source.account());
            source.warnings(lateSources.get(source.step()), graph.positions).forEach(connectors.environment()::warn);
        }
        Doubts.unseenNames(graph.sources).forEach(connectors.environment()::warn);
        Map<String, Long> sinks = new LinkedHashMap<>();
        graph.sinksByName.forEach((name, sink) -> sinks.put(name, sink.written()));
        return new Tally(sources, steps, sinks, connectors.warnings());
    }
}
