package dev.braid.internal.server.running;

import static java.util.Objects.requireNonNull;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.text.Faults;
import dev.braid.internal.diagnosis.Investigation;
import dev.braid.internal.diagnosis.Onlooker;
import dev.braid.internal.diagnosis.recording.Allowance;
import dev.braid.internal.diagnosis.report.DiagnosisJson;
import dev.braid.internal.runtime.JobOptions;
import dev.braid.internal.runtime.SharedJob;
import dev.braid.internal.server.catalog.Catalog;
import dev.braid.internal.sql.relation.Inquiry;
import dev.braid.internal.sql.rule.Rule;
import dev.braid.internal.sql.rule.RulePlanner;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A run of a rule's query that writes nowhere, to learn why its joins miss. A running copy of the rule is left alone. */
public final class TrialRun {
    /** How many may run at once. Between them, their records may fill a quarter of the heap. */
    public static final int MOST_AT_ONCE = 4;

    private static final Duration LONGEST_ON_FILES = Duration.ofMinutes(1);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Site site;
    private final Connectors connectors;
    private final Plan plan;
    private final Allowance allowance = new Allowance(Runtime.getRuntime().maxMemory() / 4 / MOST_AT_ONCE);
    private final Investigation investigation;

    /** Plans it under the guards of any rule, or throws a {@link BraidException}. */
    public TrialRun(Rule rule, @Nullable String input, @Nullable String where, Catalog catalog, Site site) {
        Inquiry inquiry = new Inquiry(input, where, site.limits());
        this.site = site;
        this.connectors = Onlooker.connectors(new RuleEnvironment(site, rule.id()), false);
        this.plan = RulePlanner.plan(rule, PlannedRule.setting(catalog, site, false), connectors, inquiry);
        this.investigation = new Investigation(inquiry.about(plan), connectors, allowance);
        Inquiry.checkAnswerable(List.of(inquiry));
    }

    /** Reads live inputs for so long and files to their ends, and gives the findings as JSON values. */
    public Map<String, @Nullable Object> diagnose(Duration listening, int examples) {
        SharedJob job =
                new SharedJob(plan, connectors, new JobOptions(1, null).observedBy(investigation), site.threads());
        allowance.whenSpent(job::stop);
        job.open();
        CompletableFuture<Tally> end = job.start();
        Tally tally = await(end, listening);
        if (tally == null) {
            job.drain();
            tally = await(end, LONGEST_ON_FILES);
        }
        boolean complete = tally != null && !allowance.isSpent();
        if (tally == null) {
            job.stop();
            tally = await(end, PATIENCE);
        }
        if (tally == null) {
            BraidException stuck = new BraidException(
                    ErrorCode.INPUT_UNREADABLE,
                    "Its inputs could not be read in time.",
                    "Try braid why on the command line.");
            job.abandon(stuck);
            throw stuck;
        }
        return DiagnosisJson.document(investigation.diagnose(tally, "", examples), complete, tally.warnings());
    }

    /** Null if it has not ended by then. */
    private static @Nullable Tally await(CompletableFuture<Tally> end, Duration patience) {
        try {
            return end.get(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            return null;
        } catch (InterruptedException e) {
            // The waits that follow then end at once, and the job is stopped.
            Thread.currentThread().interrupt();
            return null;
        } catch (ExecutionException e) {
            throw Faults.explain(requireNonNull(e.getCause()));
        }
    }
}
