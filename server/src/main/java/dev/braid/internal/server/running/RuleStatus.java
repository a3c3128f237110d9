package dev.braid.internal.server.running;

import dev.braid.internal.core.tally.Tally;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a rule stands. The times are epoch milliseconds, or 0.
 *
 * @param message why it stopped, or what is wrong while it runs
 * @param tally of its present or last run, if it has had one since the server started
 * @param troubles what keeps each source or sink from working, by its name
 */
public record RuleStatus(
        State state,
        String message,
        long lastStart,
        long lastStop,
        long nextStart,
        @Nullable Tally tally,
        Map<String, String> troubles) {
    public enum State {
        STARTING("starting"),
        RUNNING("running"),
        STOPPING("stopping"),
        STOPPED("stopped"),
        FAILED("stopped by error");

        private final String label;

        State(String label) {
            this.label = label;
        }

        /** As eKuiper spells it. */
        public String label() {
            return label;
        }
    }
}
