package dev.braid.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Endpoint;
import dev.braid.internal.core.explain.Explanation;
import dev.braid.internal.core.plan.Plan;
import java.io.PrintStream;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code braid explain}. */
@Command(
        name = "explain",
        description =
                "Show a script's plan in words: each step's kind, keys and time bounds, and what it keeps for how long.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footerHeading = "%nExample:%n",
        footer = "  braid explain match.sql")
final class ExplainCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    ScriptOptions script = new ScriptOptions();

    ExplainCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        try {
            Endpoint standardOutput = new OutputOptions().results(terminal.folder());
            Plan plan = script.plan(terminal, script.connectors(terminal), standardOutput, false);
            PrintStream out = new PrintStream(terminal.output(), true, UTF_8);
            for (String line : Explanation.of(plan)) {
                out.println(Terminal.printable(line));
            }
            return ExitStatus.DONE;
        } catch (RuntimeException | VirtualMachineError e) {
            Failures.report(e, terminal, script.debug);
            return ExitStatus.REFUSED;
        }
    }
}
