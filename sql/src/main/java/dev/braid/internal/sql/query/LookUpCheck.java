package dev.braid.internal.sql.query;

import static java.util.Objects.requireNonNull;

import dev.braid.error.ErrorCode;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.sql.catalog.Catalog;
import dev.braid.internal.sql.syntax.Name;

/** Refuses a use of a table that is fetched by key which would need all of its rows. */
final class LookUpCheck {
    private LookUpCheck() {}

    static Plan check(Plan plan, Catalog catalog) {
        for (Step step : plan.steps()) {
            for (int input = 0; input < step.inputs().size(); input++) {
                if (plan.steps().get(step.inputs().get(input).step()).operation() instanceof Scan scan
                        && scan.isLookedUp()
                        && !fetchesByKey(step.operation(), input)) {
                    Name name =
                            requireNonNull(catalog.source(scan.source().name())).name();
                    throw name.span()
                            .error(
                                    ErrorCode.INVALID_QUERY,
                                    "The rows of '" + name.text()
                                            + "' are fetched by key, and this query would need them all.",
                                    "Use an inner or left join to it whose ON has " + name.text()
                                            + ".column = a value of the stream. Or leave KIND=\"lookup\" out, to read it whole.");
                }
            }
        }
        return plan;
    }

    private static boolean fetchesByKey(Operation operation, int input) {
        return operation instanceof Join join
                && join.pairing() instanceof Pairing.Table table
                && table.tableInput() == input
                && !join.type().keeps(input)
                && !join.key(input).isEmpty()
                && join.key(input).stream().allMatch(part -> part.expression() instanceof Expression.Column);
    }
}
