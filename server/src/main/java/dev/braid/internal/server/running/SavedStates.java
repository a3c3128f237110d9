package dev.braid.internal.server.running;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.runtime.checkpoint.Durability;
import dev.braid.internal.runtime.checkpoint.StateFolder;
import dev.braid.internal.sql.rule.Rule;

/** Where a server's rules and deployed canvases keep their state, and how. */
public final class SavedStates {
    private SavedStates() {}

    public static StateFolder folderOfRule(Site site, String id) {
        return folder(site, "rules", id);
    }

    public static StateFolder folderOfCanvas(Site site, String id) {
        return folder(site, "canvases", id);
    }

    static Durability ofRule(Site site, Rule rule) {
        return new Durability(
                folderOfRule(site, rule.id()),
                rule.options().checkpointInterval().orElse(Durability.USUAL_INTERVAL),
                rule.options().qos() > 0,
                "To give up what it holds, add ?afresh=true to the request that starts or replaces it.");
    }

    public static Durability ofCanvas(Site site, String id) {
        return new Durability(
                folderOfCanvas(site, id),
                Durability.USUAL_INTERVAL,
                true,
                "Or deploy it afresh, which gives up what its last deployment held.");
    }

    /** Whether the error says that saved state cannot be used, so that starting afresh would mend it. */
    public static boolean isMisfit(BraidException error) {
        return error.code() == ErrorCode.STATE_MISMATCH || error.code() == ErrorCode.STATE_DAMAGED;
    }

    private static StateFolder folder(Site site, String kind, String id) {
        return new StateFolder(
                site.data().ownFolder().resolve("state").resolve(kind).resolve(StateFolder.nameFor(id)));
    }
}
