package dev.braid.internal.cli;

import dev.braid.connector.Sink;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.runtime.EmbeddedJob;
import dev.braid.internal.runtime.JobOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code braid run}. */
@Command(
        name = "run",
        description = "Run a script. Rows go to standard output, and an account of every record to standard error.",
        sortOptions = false,
        abbreviateSynopsis = true,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:Done.",
            "1:Failed while running.",
            "2:The command, query or an input is wrong. Nothing was run or overwritten.",
            "3:Done, but with --strict some record was malformed, late or failed.",
            "4:Done, but with --fail-on-breaks some reconciled key was not matched."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  braid run -e \"SELECT * FROM 'orders.csv' WHERE amount > 10\"",
            "  braid run -e \"SELECT * FROM RECONCILE('a.csv' KEY (id), 'b.csv' KEY (ref))\"",
            "  braid run daily.sql --set day=2024-03-01 --output day.csv --strict",
            "  gunzip -c log.gz | braid run -e \"SELECT * FROM '-' WHERE level = 'error'\""
        })
final class RunCommand implements Callable<Integer> {
    private static final int MOST_THREADS = 1024;

    /** Past this, the one thread that runs the operators cannot keep up, and more only take memory. */
    private static final int MOST_DEFAULT_THREADS = 8;

    private final Terminal terminal;

    @Mixin
    ScriptOptions script = new ScriptOptions();

    @Mixin
    OutputOptions outputs = new OutputOptions();

    @Option(names = "--strict", description = "Exit with 3 if any record was malformed, late or failed.")
    boolean strict;

    @Option(names = "--fail-on-breaks", description = "Exit with 4 if any reconciled key was not matched.")
    boolean failOnBreaks;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "By default one for each core, up to 8. The output is the same.")
    int threads = Math.min(Runtime.getRuntime().availableProcessors(), MOST_DEFAULT_THREADS);

    /** A job that has passed every check, and has changed nothing yet. */
    private record Prepared(
            Plan plan,
            Connectors connectors,
            JobOptions options,
            @Nullable Sink tally) {}

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        int statusOnFailure = ExitStatus.REFUSED;
        try {
            Prepared job = prepare();
            statusOnFailure = ExitStatus.FAILED;
            return run(job);
        } catch (RuntimeException | VirtualMachineError e) {
            if (e instanceof BraidException error && error.code() == ErrorCode.OUTPUT_CLOSED) {
                return ExitStatus.DONE;
            }
            Failures.report(e, terminal, script.debug);
            return statusOnFailure;
        }
    }

    private Prepared prepare() {
        if (threads < 1 || threads > MOST_THREADS) {
            throw new BraidException(
                    ErrorCode.INVALID_ARGUMENT,
                    "--threads cannot be " + threads + ".",
                    "Give a number from 1 to " + MOST_THREADS + ".");
        }
        Connectors connectors = script.connectors(terminal);
        Plan plan = script.plan(terminal, connectors, outputs.results(terminal.folder()), outputs.rejects != null);
        outputs.checkUsedBy(plan);
        Sink rejects = outputs.openRejects(connectors, terminal.folder());
        Sink tally = outputs.openTally(connectors, terminal.folder());

        List<Path> inputs = new ArrayList<>(script.files(terminal));
        inputs.addAll(connectors.inputFiles());
        Overwrites.check(inputs, connectors.outputFiles());
        return new Prepared(plan, connectors, new JobOptions(threads, rejects), tally);
    }

    private int run(Prepared job) {
        Tally tally;
        // Emptied first, so that a failed run does not leave an earlier run's counts behind.
        try (TallyFile file = new TallyFile(job.tally())) {
            EmbeddedJob running = new EmbeddedJob(job.plan(), job.connectors(), job.options());
            if (job.plan().hasLiveSource()) {
                terminal.whenInterrupted().accept(running::drain);
            }
            tally = running.run();
            file.write(tally);
        }
        Summary.of(tally).forEach(terminal::tell);
        if (strict && tally.hasFaults()) {
            terminal.tell("--strict: some records were malformed, late or failed.");
            return ExitStatus.FAULTY_RECORDS;
        }
        if (failOnBreaks && tally.hasBreaks()) {
            terminal.tell("--fail-on-breaks: some keys were not matched.");
            return ExitStatus.BREAKS;
        }
        return ExitStatus.DONE;
    }
}
