package dev.braid.internal.cli;

import dev.braid.connector.Endpoint;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.sql.Script;
import dev.braid.internal.sql.ScriptPlanner;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say which script is meant, for every command that takes one. */
final class ScriptOptions {
    private static final String INLINE_NAME = "-e";

    /** Puts an option after the command's own in the help. */
    private static final int LAST = 100;

    @Parameters(
            arity = "0..1",
            paramLabel = "SCRIPT",
            description = "A file of SQL. Its paths start at its own folder.")
    @Nullable
    String file;

    @Option(
            names = {"-e", "--execute"},
            paramLabel = "SQL",
            description = "Use this SQL instead of a file.")
    @Nullable
    String inline;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "The value of $${NAME} in the script.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--limit",
            order = LAST,
            paramLabel = "NAME=VALUE",
            description = "Change a limit: record-size (16m), request-size (32m), nesting (128), script-size (1m),"
                    + " expression-depth (256), columns (16384) or hops (10000).")
    Map<String, String> limits = new LinkedHashMap<>();

    @Option(names = "--debug", order = LAST, description = "Show a stack trace with an error.")
    boolean debug;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = LAST,
            description = "Show this help.")
    boolean help;

    Connectors connectors(Terminal terminal) {
        return Connectors.installed(new CommandEnvironment(terminal, LimitSettings.parse(limits)));
    }

    /** The script's file, if it has one. */
    List<Path> files(Terminal terminal) {
        return file == null ? List.of() : List.of(terminal.folder().resolve(file));
    }

    Plan plan(Terminal terminal, Connectors connectors, Endpoint defaultSink, boolean rejectsWanted) {
        if ((file == null) == (inline == null)) {
            throw new BraidException(
                    ErrorCode.INVALID_ARGUMENT,
                    file == null ? "No script was given." : "Both a script and -e were given.",
                    "Name a file of SQL, or give the SQL itself after -e, in quotes.");
        }
        String name = file == null ? INLINE_NAME : file;
        String text = inline != null ? inline : ScriptFile.read(name, terminal.folder(), connectors.limits());
        Path folder = file == null ? terminal.folder() : ScriptFile.folderOf(file, terminal.folder());
        return ScriptPlanner.plan(
                new Script(name, text, folder, settings, terminal.variables(), defaultSink, rejectsWanted), connectors);
    }
}
