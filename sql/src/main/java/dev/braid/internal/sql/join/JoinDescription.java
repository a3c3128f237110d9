package dev.braid.internal.sql.join;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.written.Amount;
import dev.braid.internal.core.written.Edit;
import dev.braid.internal.core.written.Stretch;
import dev.braid.internal.core.written.WrittenJoin;
import dev.braid.internal.sql.graph.JoinNode;
import dev.braid.internal.sql.parse.SqlText;
import dev.braid.internal.sql.relation.Planning;
import dev.braid.internal.sql.schema.Scope;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.JoinClause;
import dev.braid.internal.sql.syntax.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says how a join that has been planned was written. */
final class JoinDescription {
    private static final Pattern ONLY_AND = Pattern.compile("(?i)\\s+AND\\s+");

    private final JoinClause clause;
    private final JoinNode node;
    private final Conditions conditions;
    private final Pairing pairing;

    JoinDescription(JoinClause clause, JoinNode node, Conditions conditions, Pairing pairing) {
        this.clause = clause;
        this.node = node;
        this.conditions = conditions;
        this.pairing = pairing;
    }

    WrittenJoin describe(Scope left, Scope right) {
        List<List<Stretch>> keys = List.of(new ArrayList<>(), new ArrayList<>());
        List<WrittenJoin.Condition> further = new ArrayList<>();
        List<WrittenJoin.Bound> bounds = new ArrayList<>();
        for (Condition condition : conditions.all()) {
            boolean remains = conditions.remaining().contains(condition);
            if (remains && conditions.isKey(condition)) {
                addKey(condition, keys);
            } else if (condition.boundsEventTimes()) {
                bounds.add(bound(condition, remains));
            } else {
                further.add(new WrittenJoin.Condition(condition.span().stretch(), term(condition), removal(condition)));
            }
        }
        Formula.Constant within = clause.within();
        if (within != null) {
            bounds.add(WrittenJoin.Bound.within(within.span().stretch(), Planning.within(within), anchoredFields()));
        }
        Stretch cross = clause.form() == JoinClause.Form.CROSS
                ? new Span(
                                clause.span().script(),
                                clause.span().start(),
                                clause.right().span().start())
                        .stretch()
                : null;
        return new WrittenJoin(
                keys,
                using(left, right),
                halvesJoined(further),
                bounds,
                clause.span().stretch(),
                cross);
    }

    private void addKey(Condition condition, List<List<Stretch>> keys) {
        Formula equality = condition.formula();
        for (int operand = 0; equality != null && operand < 2; operand++) {
            Expression value =
                    ((Expression.Call) condition.expression()).arguments().get(operand);
            keys.get(requireNonNull(node.sideOf(value)))
                    .add(equality.operands().get(operand).span().stretch());
        }
    }

    private WrittenJoin.Bound bound(Condition condition, boolean remains) {
        Stretch stretch = condition.span().stretch();
        Amount amount = BoundAmounts.of(condition);
        if (condition.isExact() && !remains) {
            return new WrittenJoin.Bound(stretch, null, condition.rowGap(), condition.rowGap(), null, amount);
        }
        Term test = remains ? term(condition) : null;
        return new WrittenJoin.Bound(
                stretch, fields(condition), condition.timeBound().gap(), condition.rowGap(), test, amount);
    }

    /** An as-of join that measures from an earlier input's time does so for its {@code WITHIN} too. */
    private WrittenJoin.@Nullable Fields anchoredFields() {
        if (pairing instanceof Pairing.Closest closest && closest.anchor() != null) {
            for (Condition condition : conditions.all()) {
                if (condition.boundsEventTimes()
                        && condition.text().equals(closest.anchor().text())) {
                    return fields(condition);
                }
            }
        }
        return null;
    }

    private static WrittenJoin.Fields fields(Condition bound) {
        return new WrittenJoin.Fields(
                new Term(bound.timeBound().earlier().asDatetime(), bound.text()),
                new Term(bound.timeBound().later().asDatetime(), bound.text()));
    }

    private static Term term(Condition condition) {
        return new Term(condition.expression(), condition.text());
    }

    private Edit removal(Condition condition) {
        Span own = condition.span();
        for (Condition other : conditions.all()) {
            Span next = other.span();
            if (next.end() < own.start()
                    && ONLY_AND.matcher(next.upTo(own).text()).matches()) {
                return new Span(own.script(), next.end(), own.end()).stretch().becomes("");
            }
            if (own.end() < next.start()
                    && ONLY_AND.matcher(own.upTo(next).text()).matches()) {
                return new Span(own.script(), own.start(), next.start())
                        .stretch()
                        .becomes("");
            }
        }
        return own.stretch().becomes("true");
    }

    /** A {@code BETWEEN} is planned as two comparisons, but its author sees one condition. */
    private static List<WrittenJoin.Condition> halvesJoined(List<WrittenJoin.Condition> parts) {
        Map<Stretch, WrittenJoin.Condition> byStretch = new LinkedHashMap<>();
        for (WrittenJoin.Condition part : parts) {
            byStretch.merge(part.stretch(), part, (first, second) -> {
                Expression both = new Expression.Call(
                        "and", first.test().expression(), second.test().expression());
                return new WrittenJoin.Condition(
                        first.stretch(), new Term(both, first.test().text()), first.removal());
            });
        }
        return List.copyOf(byStretch.values());
    }

    /** Null unless each name is a key, and it is plain which input has it. */
    private WrittenJoin.@Nullable Using using(Scope left, Scope right) {
        Span list = clause.usingSpan();
        if (list == null
                || left.members().size() != 1
                || right.members().size() != 1
                || conditions.remaining().size() != clause.using().size()) {
            return null;
        }
        return new WrittenJoin.Using(list.stretch(), List.of(qualified(left), qualified(right)));
    }

    private List<String> qualified(Scope side) {
        String alias = SqlText.name(side.members().get(0).alias());
        return clause.using().stream()
                .map(name -> alias + "." + name.span().text())
                .toList();
    }
}
