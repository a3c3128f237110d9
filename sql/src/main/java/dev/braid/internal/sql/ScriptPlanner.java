package dev.braid.internal.sql;

import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.expression.RoomyStack;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.sql.parse.ScriptParser;
import dev.braid.internal.sql.parse.Settings;
import dev.braid.internal.sql.query.JobPlanner;
import dev.braid.internal.sql.relation.Inquiry;
import dev.braid.internal.sql.syntax.ScriptText;
import dev.braid.internal.sql.syntax.Span;
import dev.braid.internal.sql.syntax.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a script into a plan. */
public final class ScriptPlanner {

    private ScriptPlanner() {}

    /**
     * Plans a script. The sources and sinks that its queries use are opened through {@code connectors}, and nothing is
     * written.
     *
     * @throws BraidException if the script or an input's set-up is wrong
     */
    public static Plan plan(Script script, Connectors connectors) {
        return plan(script, connectors, null);
    }

    /** As {@link #plan(Script, Connectors)}, and tells the inquiry how the joins were written. */
    public static Plan plan(Script script, Connectors connectors, @Nullable Inquiry inquiry) {
        return RoomyStack.call(connectors.limits(), () -> planHere(script, connectors, inquiry));
    }

    private static Plan planHere(Script script, Connectors connectors, @Nullable Inquiry inquiry) {
        Settings settings = new Settings(script.settings(), script.environment());
        List<Statement> statements = ScriptParser.parse(script.name(), script.text(), settings, connectors.limits());
        if (statements.stream().noneMatch(Statement.Insert.class::isInstance)) {
            throw new Span(new ScriptText(script.name(), script.text()), 0, 0)
                    .error(
                            ErrorCode.INVALID_QUERY,
                            "The script has no query to run.",
                            "Add a SELECT or an INSERT INTO.");
        }
        return new JobPlanner(statements, script.baseFolder(), connectors, inquiry)
                .planScript(script.defaultSink(), script.rejectsWanted());
    }
}
