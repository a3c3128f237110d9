package dev.braid.internal.runtime;

import dev.braid.connector.Sink;
import dev.braid.connector.Source;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Finds jobs whose rows would come back to them through memory topics, and so never end, or wait for themselves. */
public final class TopicCycles {
    /** A planned job, and the connectors that it was planned with. */
    public record Member(String name, Plan plan, Connectors connectors) {
        /** Whether the other job reads a topic that this one writes. */
        public boolean feeds(Member other) {
            List<Link> links = new ArrayList<>();
            addLinks(this, links);
            for (Step step : other.plan.steps()) {
                if (step.operation() instanceof Scan scan
                        && links.stream().anyMatch(link -> link.sink().feeds(other.connectors.source(scan.source())))) {
                    return true;
                }
            }
            return false;
        }
    }

    /** The jobs' names in waves, each topic's writers before its readers: the order in which to stop them. */
    public static List<List<String>> writersFirst(List<Member> members) {
        List<List<String>> waves = new ArrayList<>();
        List<Member> remaining = new ArrayList<>(members);
        while (!remaining.isEmpty()) {
            List<Member> unfed = remaining.stream()
                    .filter(reader -> remaining.stream()
                            .noneMatch(writer -> !writer.name().equals(reader.name()) && writer.feeds(reader)))
                    .toList();
            // Jobs may feed one another's tables.
            List<String> wave = (unfed.isEmpty() ? remaining : unfed)
                    .stream().map(Member::name).toList();
            remaining.removeIf(member -> wave.contains(member.name()));
            waves.add(wave);
        }
        return waves;
    }

    /** One output, and the streams whose rows reach it. A table is left out, since its changes give no rows. */
    private record Link(String jobName, String sinkName, Sink sink, List<Source> sources) {}

    private TopicCycles() {}

    /** Refuses the jobs if they form a cycle. */
    public static void check(List<Member> jobs) {
        List<Link> links = new ArrayList<>();
        jobs.forEach(job -> addLinks(job, links));
        Set<Link> cleared = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Link link : links) {
            follow(link, links, new ArrayList<>(), cleared);
        }
    }

    private static void addLinks(Member job, List<Link> links) {
        List<Step> steps = job.plan().steps();
        for (int last = 0; last < steps.size(); last++) {
            Step step = steps.get(last);
            if (step.operation() instanceof Operation.Write write
                    && job.connectors().sink(write.sink()).isTopic()) {
                List<Source> sources = new ArrayList<>();
                job.plan().streamsUpstreamOf(last).stream().forEach(index -> {
                    if (steps.get(index).operation() instanceof Scan scan) {
                        sources.add(job.connectors().source(scan.source()));
                    }
                });
                links.add(new Link(job.name(), step.name(), job.connectors().sink(write.sink()), sources));
            }
        }
    }

    private static void follow(Link link, List<Link> links, List<Link> path, Set<Link> cleared) {
        if (cleared.contains(link)) {
            return;
        }
        if (path.contains(link)) {
            StringJoiner cycle = new StringJoiner(", then ");
            path.subList(path.indexOf(link), path.size())
                    .forEach(part -> cycle.add(part.sinkName() + " of " + part.jobName()));
            throw new BraidException(
                    ErrorCode.INVALID_QUERY,
                    "Rows would go round for ever through memory topics: " + cycle + ", and back again.",
                    "Write to a topic that is not read on the way there, or read it as a table.");
        }
        path.add(link);
        for (Link next : links) {
            if (next.sources().stream().anyMatch(link.sink()::feeds)) {
                follow(next, links, path, cleared);
            }
        }
        path.remove(path.size() - 1);
        cleared.add(link);
    }
}
