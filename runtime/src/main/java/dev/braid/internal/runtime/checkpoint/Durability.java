package dev.braid.internal.runtime.checkpoint;

import java.time.Duration;

/**
 * How a job keeps its state.
 *
 * @param interval between checkpoints, while anything changes
 * @param wantsJournal see {@link dev.braid.connector.Recovery#wantsJournal}
 * @param howToStartAfresh a sentence for when the state cannot be used, which depends on how the job is run
 */
public record Durability(StateFolder folder, Duration interval, boolean wantsJournal, String howToStartAfresh) {
    public static final Duration USUAL_INTERVAL = Duration.ofSeconds(1);

    /** The same, in a folder within this one, for one of several jobs. */
    public Durability forJob(String name, Duration ownInterval) {
        StateFolder own = new StateFolder(folder.path().resolve(StateFolder.nameFor(name)));
        return new Durability(own, ownInterval, wantsJournal, howToStartAfresh);
    }
}
