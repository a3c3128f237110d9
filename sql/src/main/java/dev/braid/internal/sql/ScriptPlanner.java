package dev.braid.internal.sql;

import dev.braid.connector.Limit;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.sql.parse.ScriptParser;
import dev.braid.internal.sql.parse.Settings;
import dev.braid.internal.sql.query.JobPlanner;
import dev.braid.internal.sql.syntax.Statement;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Turns a script into a plan. */
public final class ScriptPlanner {
    /** Several times the stack that one level of nesting takes to parse and to plan. */
    private static final long STACK_BYTES_PER_LEVEL = 32 << 10;

    private ScriptPlanner() {}

    /**
     * Plans a script. The sources and sinks that its queries use are opened through {@code connectors}, and nothing is
     * written.
     *
     * @throws BraidException if the script or an input's set-up is wrong
     */
    public static Plan plan(Script script, Connectors connectors) {
        // A thread of its own has a stack to fit the depth limit, whatever the limit is and the caller has left.
        long stackBytes = STACK_BYTES_PER_LEVEL
                * Math.max(connectors.limits().get(Limit.EXPRESSION_DEPTH), Limit.EXPRESSION_DEPTH.standard());
        FutureTask<Plan> planning = new FutureTask<>(() -> planHere(script, connectors));
        Thread thread = new Thread(null, planning, "braid-planner", stackBytes);
        thread.setDaemon(true);
        thread.start();
        try {
            return planning.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } catch (InterruptedException e) {
            thread.interrupt();
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while planning", e);
        }
    }

    private static Plan planHere(Script script, Connectors connectors) {
        Settings settings = new Settings(script.settings(), script.environment());
        List<Statement> statements = ScriptParser.parse(script.name(), script.text(), settings, connectors.limits());
        return new JobPlanner(statements, script.baseFolder(), script.defaultSink(), connectors)
                .plan(script.rejectsWanted());
    }
}
