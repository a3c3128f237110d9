package dev.braid.internal.server.running;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.runtime.TopicCycles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Starts and stops a server's rules. One thread at a time does that; any may look at them. */
public final class RuleHost {
    private final Site site;
    private final Duration patience;
    private final Map<String, HostedRule> rules = new ConcurrentHashMap<>();

    /** A rule that is being stopped, and writes no row for as long as the patience, is abandoned. */
    public RuleHost(Site site, Duration patience) {
        this.site = site;
        this.patience = patience;
    }

    public HostedRule get(String id) {
        return rules.computeIfAbsent(id, unused -> new HostedRule(id, site));
    }

    /** Refuses rules that would form a cycle, among themselves or with the others that are running. */
    public void checkForCycles(List<PlannedRule> planned, Set<String> leaving) {
        checkForCyclesOf(planned.stream().map(PlannedRule::member).toList(), leaving);
    }

    /** The same for any jobs, each of which takes the place of one of its name. */
    public void checkForCyclesOf(List<TopicCycles.Member> jobs, Set<String> leaving) {
        Map<String, TopicCycles.Member> members = new TreeMap<>(site.canvases());
        rules.forEach((id, rule) -> rule.running().ifPresent(running -> members.put(id, running.member())));
        members.keySet().removeAll(leaving);
        jobs.forEach(job -> members.put(job.name(), job));
        TopicCycles.check(List.copyOf(members.values()));
    }

    /**
     * Starts rules together, so that none misses what another publishes. One that cannot start is marked as failed, and
     * the rest go on.
     *
     * @param whenEndsByItself is given the id of a rule that is done or has failed, on any thread
     */
    public void start(List<PlannedRule> planned, Consumer<String> whenEndsByItself) {
        List<String> opened = new ArrayList<>();
        for (PlannedRule rule : planned) {
            String id = rule.rule().id();
            try {
                if (get(id).running().isPresent()) {
                    throw new BraidException(
                            ErrorCode.INTERNAL,
                            "Its last run has not stopped.",
                            "Try again later, or restart the server.");
                }
                get(id).open(rule);
                opened.add(id);
            } catch (RuntimeException e) {
                get(id).fail(e);
                whenEndsByItself.accept(id);
            }
        }
        opened.forEach(id -> get(id).start(() -> whenEndsByItself.accept(id)));
    }

    public void fail(String id, RuntimeException cause) {
        get(id).fail(cause);
    }

    public void expectStartIn(String id, Duration delay) {
        get(id).expectStartIn(delay);
    }

    /** Stops rules, each topic's writers before its readers, so that their last rows are read. */
    public void stop(Collection<String> ids) {
        Map<String, TopicCycles.Member> remaining = new TreeMap<>();
        for (String id : ids) {
            get(id).running().ifPresentOrElse(running -> remaining.put(id, running.member()), get(id)::askToStop);
        }
        while (!remaining.isEmpty()) {
            List<String> unfed = new ArrayList<>();
            remaining.forEach((id, reader) -> {
                if (remaining.values().stream()
                        .noneMatch(writer -> !writer.name().equals(id) && writer.feeds(reader))) {
                    unfed.add(id);
                }
            });
            // Rules may feed one another's tables.
            List<String> wave = unfed.isEmpty() ? List.copyOf(remaining.keySet()) : unfed;
            stopTogether(wave.stream().map(this::get).toList());
            wave.forEach(remaining::remove);
        }
    }

    /** Forgets a rule that has been stopped. */
    public void remove(String id) {
        get(id).preview().end();
        rules.remove(id);
    }

    private void stopTogether(List<HostedRule> stopping) {
        stopping.forEach(HostedRule::askToStop);
        Map<HostedRule, Long> writtenSoFar = new LinkedHashMap<>();
        stopping.forEach(rule -> writtenSoFar.put(rule, rule.written()));
        while (!writtenSoFar.isEmpty()) {
            long deadline = System.nanoTime() + patience.toNanos();
            for (HostedRule rule : List.copyOf(writtenSoFar.keySet())) {
                if (rule.awaitEnd(deadline)) {
                    writtenSoFar.remove(rule);
                    continue;
                }
                // An output that is slow, and not stuck, is waited for.
                Long written = rule.written();
                if (written.equals(writtenSoFar.put(rule, written))) {
                    writtenSoFar.remove(rule);
                    rule.abandon(new BraidException(
                            ErrorCode.OUTPUT_UNWRITABLE,
                            "It was being stopped, and its outputs took none of its last rows for "
                                    + Durations.format(patience.toNanos()) + ".",
                            "The tally counts them as pending."));
                }
            }
        }
        long lastDeadline = System.nanoTime() + patience.toNanos();
        for (HostedRule rule : stopping) {
            boolean unused = rule.awaitEnd(lastDeadline);
        }
    }
}
