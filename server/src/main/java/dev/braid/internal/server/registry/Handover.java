package dev.braid.internal.server.registry;

import static java.util.Objects.requireNonNull;

import dev.braid.error.BraidException;
import dev.braid.internal.server.catalog.Catalog;
import dev.braid.internal.server.running.PlannedRule;
import dev.braid.internal.server.running.RuleHost;
import dev.braid.internal.server.running.RuleStatus;
import dev.braid.internal.server.running.SavedStates;
import dev.braid.internal.server.running.Site;
import dev.braid.internal.sql.rule.Rule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Decides what becomes of a stopped rule's saved state when another rule takes its id. */
final class Handover {
    private final Site site;
    private final RuleHost host;

    Handover(Site site, RuleHost host) {
        this.site = site;
        this.host = host;
    }

    /**
     * Returns the ids whose state the new rules cannot go on from, even once the old rules have closed all that was in it.
     * A rule with a {@code qos} has asked for its state to last, so there the change is refused instead. One without is
     * replaced as eKuiper's clients expect.
     */
    List<String> drainMisfits(Collection<String> ids, Catalog before, Catalog after) {
        Map<String, BraidException> misfits = new TreeMap<>();
        for (String id : ids) {
            if (!SavedStates.folderOfRule(site, id).checkpoints().isEmpty()) {
                misfit(id, after).ifPresent(why -> misfits.put(id, why));
            }
        }
        misfits.forEach((id, why) -> {
            if (ruleIn(before, id).options().qos() > 0 && host.hasUnfinishedState(id)) {
                throw refusal(id, why, " To lose nothing, first POST /rules/" + id + "/stop?drain=true.");
            }
        });
        List<String> useless = new ArrayList<>();
        misfits.forEach((id, why) -> {
            if (host.hasUnfinishedState(id) && !drains(ruleIn(before, id), before)) {
                throw refusal(id, why, "");
            }
            // What is left says how far its sources have been read, and without it their records would come twice.
            boolean readsOn = !host.get(id).isSpent() && misfit(id, after).isEmpty();
            if (!readsOn) {
                useless.add(id);
            }
            site.log()
                    .warn("rule " + id + " has been drained, and " + (readsOn ? "reads on: " : "starts afresh: ")
                            + why.problem());
        });
        return useless;
    }

    /** Closes what a stopped rule has saved, since its state is about to be removed. */
    void drainDropped(String id, Catalog before) {
        try {
            if (!host.hasUnfinishedState(id) || drains(ruleIn(before, id), before)) {
                return;
            }
        } catch (BraidException unreadable) {
            host.fail(id, unreadable);
        }
        site.log().warn("rule " + id + " could not be drained, and is dropped with what it held.");
    }

    private Optional<BraidException> misfit(String id, Catalog catalog) {
        return new PlannedRule(ruleIn(catalog, id), catalog, site).misfit();
    }

    private boolean drains(Rule rule, Catalog catalog) {
        try {
            host.drainSaved(new PlannedRule(rule, catalog, site));
        } catch (BraidException e) {
            host.fail(rule.id(), e);
        }
        return host.get(rule.id()).state() == RuleStatus.State.STOPPED;
    }

    private static Rule ruleIn(Catalog catalog, String id) {
        return requireNonNull(catalog.rules().get(id));
    }

    private static RequestException refusal(String id, BraidException why, String wayOut) {
        return new RequestException(409, RequestException.PLAN, "Rule " + id + ": " + why.getMessage() + wayOut);
    }
}
