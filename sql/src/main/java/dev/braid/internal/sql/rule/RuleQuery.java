package dev.braid.internal.sql.rule;

import dev.braid.connector.Limits;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.expression.RoomyStack;
import dev.braid.internal.sql.parse.ScriptParser;
import dev.braid.internal.sql.parse.Settings;
import dev.braid.internal.sql.syntax.From;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Query;
import dev.braid.internal.sql.syntax.ScriptText;
import dev.braid.internal.sql.syntax.Span;
import dev.braid.internal.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A rule's SQL. */
final class RuleQuery {
    private RuleQuery() {}

    static Query parse(String subject, Rule rule, Settings settings, Limits limits) {
        List<Statement> statements =
                RoomyStack.call(limits, () -> ScriptParser.parse(subject, rule.sql(), settings, limits));
        if (statements.size() == 1 && statements.get(0) instanceof Statement.Insert insert && insert.sink() == null) {
            return insert.query();
        }
        throw new Span(new ScriptText(subject, rule.sql()), 0, 0)
                .error(
                        ErrorCode.SYNTAX,
                        "A rule's SQL must be one SELECT.",
                        "Define streams and tables apart from the rule, and say in its actions where the rows go.");
    }

    /** The streams and tables that it names, in order. */
    static Set<String> sources(Query query) {
        Set<String> names = new LinkedHashSet<>();
        addSources(query, names);
        return names;
    }

    private static void addSources(Query query, Set<String> names) {
        for (Query.Branch branch : query.branches()) {
            if (branch instanceof Query.Select select) {
                addSources(select.from(), names);
                select.joins().forEach(join -> addSources(join.right(), names));
            } else if (branch instanceof Query.Nested nested) {
                addSources(nested.query(), names);
            }
        }
    }

    private static void addSources(From from, Set<String> names) {
        From.Origin origin = from.origin();
        if (origin instanceof From.Named named) {
            names.add(named.name().text());
        } else if (origin instanceof From.Rejects rejects) {
            names.add(rejects.input().text());
        } else if (origin instanceof From.Subquery subquery) {
            addSources(subquery.query(), names);
        } else if (origin instanceof From.Deduplication deduplication) {
            addSources(deduplication.input(), names);
        } else if (origin instanceof From.Reconciliation reconciliation) {
            reconciliation.sides().forEach(side -> addSources(side.input(), names));
        }
    }

    /** The names that stand directly after {@code FROM} or {@code JOIN}. */
    static List<Name> outermostSources(Query query) {
        List<From> inputs = new ArrayList<>();
        if (query.branches().get(0) instanceof Query.Select select) {
            inputs.add(select.from());
            select.joins().forEach(join -> inputs.add(join.right()));
        }
        return inputs.stream()
                .map(From::origin)
                .filter(From.Named.class::isInstance)
                .map(origin -> ((From.Named) origin).name())
                .toList();
    }
}
