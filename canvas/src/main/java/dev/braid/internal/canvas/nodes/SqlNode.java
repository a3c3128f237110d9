package dev.braid.internal.canvas.nodes;

import dev.braid.connector.Layout;
import dev.braid.error.BraidException;
import dev.braid.internal.canvas.draft.Assembly;
import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Field;
import dev.braid.internal.canvas.draft.Flow;
import dev.braid.internal.canvas.draft.Statement;
import dev.braid.internal.canvas.draft.Surroundings;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.sql.parse.ScriptParser;
import java.util.List;
import java.util.Optional;

/** A query that the user typed. */
public final class SqlNode {
    private SqlNode() {}

    public static void compile(Draft draft, Surroundings surroundings) {
        List<Flow> inputs = draft.flows();
        String text = draft.settings().text("query").replaceFirst("[;\\s]+$", "");
        if (inputs.isEmpty()) {
            draft.problem("ports." + Draft.IN, "Connect an input.");
        } else if (text.isBlank()) {
            draft.problem(
                    "query",
                    "Write a query, such as SELECT * FROM " + inputs.get(0).sql() + ".");
        } else if (!draft.parse(
                        "query",
                        text,
                        () -> ScriptParser.isOneQuery(
                                text, surroundings.connectors().limits()))
                .orElse(true)) {
            draft.problem("query", "This must be one SELECT, with no semicolon.");
        }
        Statement query = new Statement().addTyped("query", text);
        Flow flow = Flow.combining(draft.name, inputs);
        List<Field> inherited = inputs.stream()
                .flatMap(input -> input.fields().stream())
                .map(field -> Field.computed(field.name()))
                .distinct()
                .toList();
        Flow output = columnsOf(draft, flow, query, surroundings)
                .map(names -> flow.withOnly(names.stream().map(Field::computed).toList(), null))
                .orElse(flow.with(inherited, null));
        draft.define(Draft.OUT, output, query);
    }

    /** Empty if the rows are schemaless, or the query is wrong. */
    static Optional<List<String>> columnsOf(Draft draft, Flow flow, Statement query, Surroundings surroundings) {
        if (!draft.isReady()) {
            return Optional.empty();
        }
        try {
            Plan plan = surroundings.plan(Assembly.upstreamOf(draft)
                    .add(draft, Draft.definition(flow, query))
                    .select(draft, flow));
            return plan.steps().get(plan.steps().size() - 1).operation() instanceof Operation.Write write
                            && write.layouts().get(0) instanceof Layout.Columns columns
                    ? Optional.of(columns.names())
                    : Optional.empty();
        } catch (BraidException reportedWhenTheNodeIsChecked) {
            return Optional.empty();
        }
    }
}
