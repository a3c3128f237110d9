package dev.braid.internal.server.canvas.run;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Surroundings;
import dev.braid.internal.canvas.model.NodeType;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.time.Times;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a run stands, and the records that it missed, as JSON values. */
public final class RunJson {
    private final CanvasRun run;
    private final Tally tally;
    private final Map<String, Tally.StepCounts> byName = new HashMap<>();

    private RunJson(CanvasRun run) {
        this.run = run;
        this.tally = run.tally();
        tally.steps().forEach(step -> byName.put(step.name(), step));
    }

    public static Map<String, Object> of(CanvasRun run) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("id", run.id());
        json.put("kind", run.investigation == null ? "deployment" : "preview");
        json.put("canvas", run.canvas());
        json.put("revision", run.subject.revision());
        // Before the counts, so that those of a run that is said to have ended are final.
        json.put("state", run.state());
        json.put("live", run.plan.hasLiveSource());
        json.put("message", run.message());
        RunJson counts = new RunJson(run);
        json.put(
                "warnings",
                counts.tally.warnings().stream().map(Surroundings::withoutPlace).toList());
        json.put("now", run.site.clock().millis());
        Map<String, Object> nodes = new LinkedHashMap<>();
        run.subject.nodes().forEach(draft -> nodes.put(draft.node.id(), counts.node(draft)));
        json.put("nodes", nodes);
        return json;
    }

    /** The same shape, for a deployment that failed before it had a job. */
    public static Map<String, Object> ofNeverStarted(String canvas, long revision, String why, long now) {
        return Map.of(
                "id",
                "never-started-" + canvas,
                "kind",
                "deployment",
                "canvas",
                canvas,
                "revision",
                revision,
                "state",
                "failed",
                "live",
                false,
                "message",
                why,
                "warnings",
                List.of(),
                "now",
                now,
                "nodes",
                Map.of());
    }

    public static Map<String, Object> misses(
            CanvasRun run, String node, String port, Outcome outcome, int offset, int limit) {
        List<MissLog.Entry> entries =
                run.misses.entries(run.steps.posts(run.node(node)).getOrDefault(port, List.of()), outcome);
        return Map.of(
                "total",
                (long) entries.size(),
                "records",
                entries.stream()
                        .skip(offset)
                        .limit(limit)
                        .map(MissLog.Entry::toJson)
                        .toList());
    }

    private Map<String, Object> node(Draft draft) {
        Map<String, Long> outputs = new LinkedHashMap<>();
        Taps.portsOf(draft)
                .keySet()
                .forEach(port -> outputs.put(port, run.taps.of(draft, port).produced()));
        if (draft.node.type() == NodeType.OUTPUT) {
            outputs.computeIfPresent(Draft.OUT, (port, reached) -> tally.sinks().getOrDefault(draft.name, reached));
        }
        Map<String, Object> inputs = new LinkedHashMap<>();
        run.steps.posts(draft).forEach((port, posts) -> inputs.put(port, outcomes(posts)));
        Map<String, Object> json = new LinkedHashMap<>(Map.of("outputs", outputs, "inputs", inputs));
        if (draft.node.type() == NodeType.MERGE) {
            run.steps
                    .combining(draft)
                    .ifPresent(step ->
                            json.put("statuses", requireNonNull(countsOf(step)).statuses()));
        }
        if (run.isRunning() && run.plan.hasLiveSource()) {
            run.steps.feeders(draft).entrySet().stream()
                    .map(feeder -> Map.entry(feeder.getKey(), run.job.timeOf(feeder.getValue())))
                    .min(Map.Entry.comparingByValue())
                    .filter(slowest -> slowest.getValue() != Times.END)
                    .ifPresent(slowest -> json.put("heldBackBy", heldBackBy(slowest.getKey(), slowest.getValue())));
        }
        return json;
    }

    private static Map<String, Object> heldBackBy(String port, long time) {
        return time < Times.EARLIEST
                ? Map.of("port", port)
                : Map.of("port", port, "time", Times.instant(time).toString());
    }

    private Map<String, Long> outcomes(List<NodeSteps.Post> posts) {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (NodeSteps.Post post : posts) {
            Account account = accountOf(post);
            for (Outcome outcome : post.outcomes()) {
                if (account != null && account.of(outcome) > 0) {
                    counts.merge(outcome.label(), account.of(outcome), Long::sum);
                }
            }
        }
        return counts;
    }

    /** Null for a sink that has taken every row, which the tally does not list as a step. */
    private @Nullable Account accountOf(NodeSteps.Post post) {
        Step step = run.plan.steps().get(post.step());
        if (step.operation() instanceof Scan scan) {
            return tally.sources().get(scan.source().name());
        }
        Tally.StepCounts counts = countsOf(post.step());
        return counts == null || step.inputs().isEmpty()
                ? null
                : counts.inputs().get(step.inputs().get(post.input()).alias());
    }

    private Tally.@Nullable StepCounts countsOf(int step) {
        return byName.get(run.plan.steps().get(step).name());
    }
}
