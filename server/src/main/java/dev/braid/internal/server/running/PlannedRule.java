package dev.braid.internal.server.running;

import dev.braid.connector.Sink;
import dev.braid.error.BraidException;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.connect.Overwrites;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.runtime.JobOptions;
import dev.braid.internal.runtime.SharedJob;
import dev.braid.internal.runtime.TopicCycles;
import dev.braid.internal.server.catalog.Catalog;
import dev.braid.internal.sql.rule.Rule;
import dev.braid.internal.sql.rule.RulePlanner;
import dev.braid.internal.sql.rule.RuleSetting;
import java.util.Map;
import java.util.Optional;

/** A rule that has passed its checks and has changed nothing yet. It can be run once. */
public final class PlannedRule {
    private final Rule rule;
    private final RuleEnvironment environment;
    private final Connectors connectors;
    private final Plan plan;
    private final Site site;

    public PlannedRule(Rule rule, Catalog catalog, Site site) {
        this.rule = rule;
        this.site = site;
        this.environment = new RuleEnvironment(site, rule.id());
        this.connectors = Connectors.installed(environment);
        this.plan = RulePlanner.plan(rule, setting(catalog, site), connectors);
        Overwrites.check(connectors.inputFiles(), connectors.outputFiles());
    }

    /** With no environment, since what comes over REST must not be able to read the server's. */
    static RuleSetting setting(Catalog catalog, Site site) {
        return setting(catalog, site, true);
    }

    static RuleSetting setting(Catalog catalog, Site site, boolean rejectsWanted) {
        return new RuleSetting(
                catalog.definitions(), catalog.confKeys(), site.data().path(), null, Map.of(), rejectsWanted);
    }

    public Rule rule() {
        return rule;
    }

    public Plan plan() {
        return plan;
    }

    public TopicCycles.Member member() {
        return new TopicCycles.Member(rule.id(), plan, connectors);
    }

    RuleEnvironment environment() {
        return environment;
    }

    /** Why it could not go on from the state that was saved under its id. It cannot be run after this. */
    public Optional<BraidException> misfit() {
        try {
            restore(new RecentRejects()).discard();
            return Optional.empty();
        } catch (BraidException e) {
            return Optional.of(e).filter(SavedStates::isMisfit);
        }
    }

    /** Takes the rule's state folder, until the job ends or is discarded. */
    SharedJob restore(Sink rejects) {
        JobOptions options = new JobOptions(1, rejects).keeping(SavedStates.ofRule(site, rule));
        return new SharedJob(plan, connectors, options, site.threads());
    }
}
