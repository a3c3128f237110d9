package dev.braid.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.text.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code braid} command. */
@Command(
        name = "braid",
        synopsisSubcommandLabel = "COMMAND",
        description = "Merges, joins and reconciles streams and files with SQL, and accounts for every record.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  braid run -e \"SELECT * FROM 'a.csv' LEFT JOIN 'b.csv' USING (id)\"",
            "  braid run match.sql --output matched.csv --rejects rejects.jsonl",
            "  braid explain match.sql",
            "  braid serve",
            "",
            "See 'braid run --help' for the options and exit statuses."
        })
public final class BraidCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private BraidCommand() {}

    /** Runs a command line, and returns its exit status. */
    public static int execute(Terminal terminal, String... arguments) {
        CommandLine command = new CommandLine(new BraidCommand())
                .addSubcommand(new RunCommand(terminal))
                .addSubcommand(new ExplainCommand(terminal))
                .addSubcommand(new ServeCommand(terminal))
                .setExpandAtFiles(false)
                // A script may begin with a comment, and so with two dashes.
                .setUnmatchedOptionsAllowedAsOptionParameters(true)
                .setOut(new PrintWriter(terminal.output(), true, UTF_8))
                .setErr(new PrintWriter(terminal.errors(), true, UTF_8))
                .setParameterExceptionHandler((problem, unused) -> refuse(problem, terminal));
        command.getCommandSpec().versionProvider(() -> new String[] {"braid " + version()});
        return command.execute(arguments.length == 0 ? new String[] {"--help"} : arguments);
    }

    private static int refuse(ParameterException problem, Terminal terminal) {
        String name = problem.getCommandLine().getCommandSpec().qualifiedName();
        terminal.tell(name + ": " + describe(problem));
        terminal.tell("See '" + name + " --help'.");
        return ExitStatus.REFUSED;
    }

    private static String describe(ParameterException problem) {
        if (!(problem instanceof UnmatchedArgumentException unmatched)) {
            return problem.getMessage() + ".";
        }
        String word = unmatched.getUnmatched().get(0);
        CommandLine command = problem.getCommandLine();
        if (unmatched.isUnknownOption()) {
            return "There is no option '" + word + "'. "
                    + Spelling.suggest(
                            word, command.getCommandSpec().optionsMap().keySet());
        }
        if (command.getSubcommands().isEmpty()) {
            return "'" + word + "' is one argument too many. SQL after -e needs quotes around it.";
        }
        return "There is no command '" + word + "'. "
                + Spelling.suggest(word, command.getSubcommands().keySet());
    }

    private static String version() throws IOException {
        try (InputStream resource = BraidCommand.class.getResourceAsStream("version.txt")) {
            return new String(requireNonNull(resource).readAllBytes(), UTF_8).strip();
        }
    }
}
