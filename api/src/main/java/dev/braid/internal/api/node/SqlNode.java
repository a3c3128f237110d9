package dev.braid.internal.api.node;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Layout;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.api.edge.ObjectConnector;
import dev.braid.internal.api.edge.StandInSource;
import dev.braid.internal.api.record.Carriers;
import dev.braid.internal.api.record.Cells;
import dev.braid.internal.api.record.JsonObjects;
import dev.braid.internal.api.step.FieldReader;
import dev.braid.internal.api.step.Rewriter;
import dev.braid.internal.api.step.RowStep;
import dev.braid.internal.api.step.UnknownFields;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.formats.json.JsonEncoder;
import dev.braid.internal.sql.Script;
import dev.braid.internal.sql.ScriptPlanner;
import dev.braid.internal.sql.relation.Traits;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A query over typed streams. It is planned as a script over stand-ins, and its steps are then moved into the job's
 * plan, with each scan and the sink replaced by a step that turns objects into fields or back.
 */
public final class SqlNode extends Node {
    private static final Pattern STREAM_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final String RESULTS = "query results";

    private final String query;
    private final List<String> streamNames;
    private final Class<?> resultType;

    public SqlNode(String query, Map<String, Node> streams, Class<?> resultType) {
        super(List.copyOf(streams.values()), null);
        this.query = query;
        this.streamNames = List.copyOf(streams.keySet());
        this.resultType = resultType;
        if (streams.isEmpty()) {
            throw new IllegalArgumentException("A query needs at least one stream.");
        }
        for (String name : streamNames) {
            if (!STREAM_NAME.matcher(name).matches()) {
                throw new IllegalArgumentException(
                        "A query cannot call a stream '" + name + "'. Use letters, digits and underscores.");
            }
        }
    }

    @Override
    Planned plan(Planner planner, List<Planned> plannedInputs) {
        Plan script = planScript(planner, plannedInputs);
        planner.warnings.addAll(script.warnings());
        String name = planner.name(this, "sql");

        // Each step of the script becomes one step of the job, so all move by the same amount.
        int shift = planner.nextStep();
        UnknownFields unknown = new UnknownFields(name, planner.connectors.environment()::warn);
        for (Step step : script.steps().subList(0, script.steps().size() - 1)) {
            if (step.operation() instanceof Scan scan) {
                addReader(
                        name,
                        scan,
                        step.width(),
                        plannedInputs.get(streamNames.indexOf(step.name())),
                        unknown,
                        planner);
            } else {
                planner.add(moved(step, shift, planner));
            }
        }

        Step write = script.steps().get(script.steps().size() - 1);
        Traits traits = plannedInputs.stream()
                .map(Planned::traits)
                .reduce((a, b) -> a.with(b, false))
                .orElseThrow();
        Planned rows = new Planned(write.inputs().get(0).step() + shift, name, traits, null);
        Layout layout = ((Operation.Write) write.operation()).layouts().get(0);
        Operation.Custom decode =
                new Operation.Custom("decode", "makes a " + resultType.getSimpleName() + " of each row", true);
        return rows.as(this, planner.add(this, name, decode, rows, Cells.WIDTH, results(layout, planner.carriers)));
    }

    private Plan planScript(Planner planner, List<Planned> streams) {
        ObjectConnector standIns = new ObjectConnector();
        // The query comes first, so that an error has the line and column that its author would count.
        StringBuilder text = new StringBuilder(query.strip().endsWith(";") ? query : query + "\n;");
        for (int index = 0; index < streams.size(); index++) {
            String name = streamNames.get(index);
            Traits traits = streams.get(index).traits();
            Endpoint unused = standIns.register(name, new StandInSource(name, traits.live()));
            String time = traits.timing() == Traits.Timing.TIMED ? ", TIMESTAMP=\"" + FieldReader.TIME + "\"" : "";
            text.append("\nCREATE STREAM `%s` () WITH (TYPE=\"%s\"%s);".formatted(name, ObjectConnector.TYPE, time));
        }
        Script script = new Script(
                "the query at " + place.file() + ":" + place.line(),
                text.toString(),
                Path.of(""),
                Map.of(),
                variable -> null,
                ObjectConnector.endpoint(RESULTS),
                false);
        Plan plan = ScriptPlanner.plan(script, standIns.with(planner.connectors.environment(), List.of(), List.of()));
        List<Step> writes = plan.steps().stream()
                .filter(step -> step.operation() instanceof Operation.Write)
                .toList();
        if (writes.size() != 1 || writes.get(0).inputs().size() != 1) {
            throw invalid("The SQL must have exactly one query.", "Call sql once for each.");
        }
        if (plan.steps().stream().anyMatch(step -> step.operation() instanceof Operation.Rejects)) {
            throw invalid("REJECTS cannot be read in a query over typed streams.", "Use KStream.rejects.");
        }
        if (plan.toString().contains(Expression.StreamName.class.getSimpleName() + "[namesByStep=")) {
            throw invalid("meta(source) cannot name a typed stream.", "Select each stream's name as a constant.");
        }
        return plan;
    }

    private void addReader(String name, Scan scan, int width, Planned stream, UnknownFields unknown, Planner planner) {
        Scan.EventTime time = scan.time();
        if (time != null && !scan.fields().get(time.slot()).name().equals(FieldReader.TIME)) {
            throw new BraidException(
                    ErrorCode.NEEDS_EVENT_TIME,
                    "The query needs an event time, and '" + scan.source().name() + "' has none.",
                    "Give each of its sources one, with From.timestamp or From.timedBy.");
        }
        planner.add(
                this,
                planner.helperName(name, scan.source().name()),
                new Operation.Custom("encode", "gives the query each value's fields", true),
                stream,
                width,
                new FieldReader(scan, planner.connectors.limits(), planner.carriers, unknown));
    }

    private static Step moved(Step step, int shift, Planner planner) {
        List<Input> inputs = step.inputs().stream()
                .map(input -> new Input(input.step() + shift, input.alias(), input.record()))
                .toList();
        String stem = step.name().substring(0, step.name().lastIndexOf('_'));
        return new Step(planner.name(stem), step.operation(), inputs, step.width());
    }

    private RowStep.Change results(Layout layout, Carriers carriers) {
        JsonEncoder encoder = new JsonEncoder(layout);
        JsonObjects objects = new JsonObjects(resultType);
        Rewriter rewriter = new Rewriter(carriers);
        ByteOutput json = new ByteOutput(256);
        return row -> {
            json.truncate(0);
            encoder.write(row, json);
            return rewriter.afresh(row, null, objects.decode(json.array(), 0, json.size()));
        };
    }

    private static BraidException invalid(String problem, String fix) {
        return new BraidException(ErrorCode.INVALID_QUERY, problem, fix);
    }
}
