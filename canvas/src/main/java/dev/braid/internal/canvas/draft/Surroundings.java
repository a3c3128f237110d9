package dev.braid.internal.canvas.draft;

import dev.braid.connector.Endpoint;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.sql.Script;
import dev.braid.internal.sql.ScriptPlanner;
import dev.braid.internal.sql.rule.Definition;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Where a canvas is compiled.
 *
 * @param connectors they open the sources and sinks, and are not used for a run afterwards
 * @param folder where relative paths start
 * @param streams gives the server's stream or table of a name, with all its properties
 */
public record Surroundings(
        Connectors connectors, Path folder, Profiles profiles, Function<String, Optional<Definition>> streams) {
    private static final String SCRIPT_NAME = "canvas";

    /** Plans some nodes' statements, or throws a {@link BraidException}. Bare queries write nowhere. */
    public Plan plan(Assembly script) {
        Endpoint nowhere = new Endpoint("the preview", "nop", Map.of(), folder);
        return ScriptPlanner.plan(script(script.text(), folder, nowhere, false), connectors);
    }

    /** A canvas takes no settings, and cannot read the environment. */
    public static Script script(String text, Path folder, Endpoint defaultSink, boolean rejectsWanted) {
        return new Script(SCRIPT_NAME, text, folder, Map.of(), name -> null, defaultSink, rejectsWanted);
    }

    /** A planner's warning without its place, which means nothing on a canvas. */
    public static String withoutPlace(String warning) {
        return warning.replaceFirst("^" + SCRIPT_NAME + ":\\d+:\\d+:? ", "");
    }
}
