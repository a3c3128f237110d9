package dev.braid.internal.flink.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Commons;
import dev.braid.connector.Source;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.flink.plan.Route;
import dev.braid.internal.flink.plan.Stages;
import dev.braid.internal.flink.tally.Report;
import dev.braid.internal.flink.wire.Envelope;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.internal.runtime.flow.Ledger;
import dev.braid.internal.runtime.flow.Positions;
import dev.braid.internal.runtime.remote.Blueprint;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A job as one task has it, with connectors and Java code of its own. */
public final class Task implements AutoCloseable {
    public final Briefing job;
    public final Plan plan;
    public final Stages stages;
    public final Connectors connectors;
    public final CustomCode code;
    public final Positions positions;

    private final String reporter = UUID.randomUUID().toString();

    public Task(Briefing job, Blueprint.Parts parts) {
        this.job = job;
        this.plan = parts.plan();
        this.stages = new Stages(plan, job.rejects() != null);
        this.connectors = parts.connectors();
        this.code = parts.code();
        this.positions = new Positions(this::source);
    }

    static Task onCluster(Briefing job) {
        return new Task(job, job.blueprint().open(new TaskEnvironment(job.limits(), new Commons())));
    }

    /** It is opened when it is first asked for, which in most tasks is only to say where a reject was read. */
    public Source source(int step) {
        return connectors.source(((Scan) stages.step(step).operation()).source());
    }

    /** Opens the account of one input, whose reject lines leave by the exits. */
    public Ledger ledger(int step, int input, String alias, @Nullable Expression record, Consumer<Envelope> exits) {
        Ledger ledger = new Ledger(alias, ledgersBefore(step) + input, record, positions, code);
        for (Route route : step == stages.rejectsLog() ? List.<Route>of() : stages.routesOfRejects(step, input)) {
            ledger.sendRejectsTo(line -> exits.accept(Envelope.of(route.number(), false, Key.EMPTY, line)));
        }
        return ledger;
    }

    /** A folder that is this source's or sink's alone, if the job has been given one. */
    public Optional<Path> folderOf(int step) {
        return Optional.ofNullable(job.folder())
                .map(folder -> folder.resolve(URLEncoder.encode(stages.idOf(step), UTF_8)));
    }

    /** A report with the task's warnings, to which it adds its counts. */
    public Report newReport() {
        Report report = new Report(reporter);
        report.addRemarks(connectors.warnings(), connectors.notices());
        return report;
    }

    @Override
    public void close() {
        connectors.environment().commons().close();
    }

    /** Ledgers are numbered as the embedded engine does, since the numbers are in the stamps of reject lines. */
    private int ledgersBefore(int step) {
        return plan.steps().stream()
                .limit(step)
                .mapToInt(earlier -> earlier.operation() instanceof Scan
                        ? 1
                        : earlier.inputs().size())
                .sum();
    }
}
