package dev.braid.internal.sql.parse;

import dev.braid.error.ErrorCode;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.sql.parse.SqlParser.BranchContext;
import dev.braid.internal.sql.parse.SqlParser.ComparisonContext;
import dev.braid.internal.sql.parse.SqlParser.ConditionalJoinContext;
import dev.braid.internal.sql.parse.SqlParser.CrossJoinContext;
import dev.braid.internal.sql.parse.SqlParser.DeduplicateContext;
import dev.braid.internal.sql.parse.SqlParser.FileContext;
import dev.braid.internal.sql.parse.SqlParser.InputContext;
import dev.braid.internal.sql.parse.SqlParser.ItemContext;
import dev.braid.internal.sql.parse.SqlParser.JoinContext;
import dev.braid.internal.sql.parse.SqlParser.LiteralContext;
import dev.braid.internal.sql.parse.SqlParser.NestedQueryContext;
import dev.braid.internal.sql.parse.SqlParser.OriginContext;
import dev.braid.internal.sql.parse.SqlParser.QueryContext;
import dev.braid.internal.sql.parse.SqlParser.ReconcileContext;
import dev.braid.internal.sql.parse.SqlParser.RejectsContext;
import dev.braid.internal.sql.parse.SqlParser.ReplacementContext;
import dev.braid.internal.sql.parse.SqlParser.SelectContext;
import dev.braid.internal.sql.parse.SqlParser.SideContext;
import dev.braid.internal.sql.parse.SqlParser.SortKeyContext;
import dev.braid.internal.sql.parse.SqlParser.StarItemContext;
import dev.braid.internal.sql.parse.SqlParser.SubqueryContext;
import dev.braid.internal.sql.parse.SqlParser.ValueContext;
import dev.braid.internal.sql.parse.SqlParser.ValueItemContext;
import dev.braid.internal.sql.parse.SqlParser.WithinContext;
import dev.braid.internal.sql.parse.SqlParser.WordContext;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.From;
import dev.braid.internal.sql.syntax.JoinClause;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Query;
import dev.braid.internal.sql.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Turns the parse trees of queries into syntax records. */
final class QueryBuilder {
    private final Tokens tokens;
    private final Literals literals;
    private final FormulaBuilder formulas;

    QueryBuilder(Tokens tokens, Literals literals, FormulaBuilder formulas) {
        this.tokens = tokens;
        this.literals = literals;
        this.formulas = formulas;
    }

    Query query(QueryContext tree, int depth) {
        tokens.checkDepth(depth, tree.getStart());
        List<Query.Branch> branches = new ArrayList<>();
        for (BranchContext branch : tree.branch()) {
            branches.add(
                    branch instanceof NestedQueryContext nested
                            ? new Query.Nested(query(nested.query(), depth + 1))
                            : select((SelectContext) branch, depth));
        }
        List<Query.SortKey> order = new ArrayList<>();
        for (SortKeyContext key : tree.sortKey()) {
            order.add(new Query.SortKey(
                    formulas.formula(key.expression(), depth), key.DESC() != null, key.FIRST() != null));
        }
        return new Query(tokens.span(tree), branches, order, constant(tree.literal()));
    }

    private Query.Select select(SelectContext tree, int depth) {
        List<Query.Item> items = new ArrayList<>();
        for (ItemContext item : tree.item()) {
            items.add(item instanceof StarItemContext star ? star(star, depth) : item((ValueItemContext) item, depth));
        }
        From from = from(tree.input(), depth);
        List<JoinClause> joins = new ArrayList<>();
        InputContext before = tree.input();
        for (JoinContext join : tree.join()) {
            refuseKindTakenForAlias(before, join);
            joins.add(join(join, depth));
            before = join.getRuleContext(InputContext.class, 0);
        }
        return new Query.Select(
                tokens.span(tree),
                tree.DISTINCT() != null,
                items,
                from,
                joins,
                formulas.optional(tree.where, depth),
                formulas.formulas(tree.expressions(), depth),
                formulas.optional(tree.having, depth));
    }

    private Query.StarItem star(StarItemContext tree, int depth) {
        List<Query.ValueItem> replacements = new ArrayList<>();
        for (ReplacementContext replacement : tree.replacement()) {
            Formula formula = formulas.formula(replacement.expression(), depth);
            replacements.add(new Query.ValueItem(formula, tokens.name(replacement.word()), true));
        }
        return new Query.StarItem(formulas.star(tree.star()), tokens.names(tree.name()), replacements);
    }

    private Query.ValueItem item(ValueItemContext tree, int depth) {
        return new Query.ValueItem(
                formulas.formula(tree.expression(), depth), alias(tree.word(), tree.name()), tree.INVISIBLE() == null);
    }

    private @Nullable Name alias(@Nullable WordContext afterAs, @Nullable ParserRuleContext bare) {
        ParserRuleContext alias = afterAs != null ? afterAs : bare;
        return alias == null ? null : tokens.name(alias);
    }

    private From from(InputContext tree, int depth) {
        tokens.checkDepth(depth, tree.getStart());
        return new From(tokens.span(tree), origin(tree.origin(), depth + 1), alias(tree.word(), tree.plainName()));
    }

    private From.Origin origin(OriginContext tree, int depth) {
        if (tree instanceof FileContext file) {
            return new From.File(quoted(file.path), literals.properties(file.properties()));
        }
        if (tree instanceof SubqueryContext subquery) {
            return new From.Subquery(query(subquery.query(), depth));
        }
        if (tree instanceof DeduplicateContext deduplicate) {
            return new From.Deduplication(
                    from(deduplicate.input(), depth),
                    formulas.formulas(deduplicate.key().expressions(), depth),
                    within(deduplicate.within()));
        }
        if (tree instanceof ReconcileContext reconcile) {
            return reconciliation(reconcile, depth);
        }
        if (tree instanceof RejectsContext rejects) {
            return new From.Rejects(
                    rejects.name() != null
                            ? tokens.name(rejects.name())
                            : quoted(rejects.STRING().getSymbol()));
        }
        return new From.Named(tokens.name(tree));
    }

    private From.Reconciliation reconciliation(ReconcileContext tree, int depth) {
        List<From.Side> sides = new ArrayList<>();
        for (SideContext side : tree.side()) {
            sides.add(new From.Side(
                    from(side.input(), depth),
                    formulas.formulas(side.key().expressions(), depth),
                    side.MANY() != null));
        }
        List<From.Comparison> comparisons = new ArrayList<>();
        if (tree.comparisons() != null) {
            for (ComparisonContext comparison : tree.comparisons().comparison()) {
                List<Formula> values = new ArrayList<>();
                for (ValueContext value : comparison.value()) {
                    values.add(formulas.value(value, depth));
                }
                comparisons.add(new From.Comparison(tokens.span(comparison), values, constant(comparison.literal())));
            }
        }
        return new From.Reconciliation(sides, comparisons, tree.LAST() != null, within(tree.within()));
    }

    /** In {@code a ANTI JOIN b} or {@code a LFET JOIN b} the word would pass for an alias, and the join for inner. */
    private void refuseKindTakenForAlias(InputContext input, JoinContext join) {
        if (input.plainName() == null
                || input.getStop().getTokenIndex() + 1 != join.getStart().getTokenIndex()) {
            return;
        }
        Span alias = tokens.span(input.getStop());
        String advice = Habits.joinKindMeant(alias.text(), join.getStart());
        if (advice != null && !tokens.qualifiesAField(input.getStop())) {
            throw alias.error(
                    ErrorCode.SYNTAX,
                    "'" + alias.text() + "' is not a kind of join.",
                    advice + " If it is an alias, put AS before it.");
        }
    }

    private JoinClause join(JoinContext tree, int depth) {
        Span span = tokens.span(tree);
        if (tree instanceof CrossJoinContext cross) {
            return new JoinClause(
                    span,
                    JoinClause.Form.CROSS,
                    Join.Type.INNER,
                    from(cross.input(), depth),
                    null,
                    List.of(),
                    null,
                    null);
        }
        ConditionalJoinContext join = (ConditionalJoinContext) tree;
        Join.Type type = Join.Type.INNER;
        if (join.outer != null) {
            type = switch (join.outer.getType()) {
                case SqlLexer.LEFT -> Join.Type.LEFT;
                case SqlLexer.RIGHT -> Join.Type.RIGHT;
                default -> Join.Type.FULL;
            };
        }
        return new JoinClause(
                span,
                form(join),
                type,
                from(join.input(), depth),
                formulas.optional(join.expression(), depth),
                tokens.names(join.name()),
                usingSpan(join),
                within(join.within()));
    }

    private @Nullable Span usingSpan(ConditionalJoinContext tree) {
        if (tree.USING() == null) {
            return null;
        }
        int lastName = tree.children.indexOf(tree.name(tree.name().size() - 1));
        Token closing = ((TerminalNode) tree.getChild(lastName + 1)).getSymbol();
        return tokens.span(tree.USING().getSymbol()).through(tokens.span(closing));
    }

    private JoinClause.Form form(ConditionalJoinContext tree) {
        if (tree.closest == null) {
            return tree.TO() == null ? JoinClause.Form.PLAIN : JoinClause.Form.ONE_TO_ONE;
        }
        if (tree.TO() != null) {
            throw tokens.span(tree.ONE(0).getSymbol())
                    .error(
                            ErrorCode.SYNTAX,
                            "ONE TO ONE cannot follow an as-of or nearest join.",
                            "Write a plain JOIN with WITHIN before it.");
        }
        return tree.ASOF() != null ? JoinClause.Form.AS_OF : JoinClause.Form.NEAREST;
    }

    private Name quoted(Token token) {
        return new Name(tokens.span(token), literals.text(token));
    }

    private Formula.@Nullable Constant within(@Nullable WithinContext tree) {
        return tree == null ? null : literals.constant(tree.literal());
    }

    private Formula.@Nullable Constant constant(@Nullable LiteralContext tree) {
        return tree == null ? null : literals.constant(tree);
    }
}
