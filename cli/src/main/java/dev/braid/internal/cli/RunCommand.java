package dev.braid.internal.cli;

import dev.braid.connector.Commons;
import dev.braid.connector.Sink;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.connect.Overwrites;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.text.Faults;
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
        description =
                "Run a script or a ruleset. Rows go to standard output, and an account of every record to standard error.",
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
            "  braid run rules.json --tally tally.json",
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

    @Mixin
    CommonOptions common = new CommonOptions();

    private record Prepared(
            Work work, @Nullable Sink rejects, @Nullable Sink tally) {}

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        int statusOnFailure = ExitStatus.REFUSED;
        try (Commons commons = new Commons()) {
            Prepared job = prepare(common.environment(terminal, commons));
            statusOnFailure = ExitStatus.FAILED;
            return run(job);
        } catch (RuntimeException | VirtualMachineError e) {
            if (e instanceof BraidException error && error.code() == ErrorCode.OUTPUT_CLOSED) {
                return ExitStatus.DONE;
            }
            Failures.report(e, terminal, common.debug);
            return statusOnFailure;
        }
    }

    private Prepared prepare(CommandEnvironment environment) {
        if (threads < 1 || threads > MOST_THREADS) {
            throw new BraidException(
                    ErrorCode.INVALID_ARGUMENT,
                    "--threads cannot be " + threads + ".",
                    "Give a number from 1 to " + MOST_THREADS + ".");
        }
        if (script.isRuleset()) {
            outputs.checkSuitsRuleset();
        }
        Work work = script.plan(environment, outputs.results(terminal.folder()), outputs.rejects != null);
        work.jobs().forEach(job -> outputs.checkUsedBy(job.plan()));
        Connectors own = work.jobs().get(0).connectors();
        Sink rejects = outputs.openRejects(own, terminal.folder());
        Sink tally = outputs.openTally(own, terminal.folder());
        List<Path> inputs = new ArrayList<>(script.files(terminal));
        List<Path> written = new ArrayList<>();
        for (Work.Job job : work.jobs()) {
            inputs.addAll(job.connectors().inputFiles());
            written.addAll(job.connectors().outputFiles());
        }
        Overwrites.check(inputs, written);
        return new Prepared(work, rejects, tally);
    }

    private int run(Prepared job) {
        Work.Ending ending;
        // Emptied first, so that a failed run does not leave an earlier run's counts behind.
        try (TallyFile file = new TallyFile(job.tally())) {
            ending = job.work().run(threads, job.rejects(), terminal);
            file.write(ending.tally());
        }
        if (ending.failure() != null) {
            throw Faults.explain(ending.failure());
        }
        Tally tally = ending.tally();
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
