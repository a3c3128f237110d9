package dev.braid.internal.sql.parse;

import dev.braid.error.ErrorCode;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.DataType;
import dev.braid.internal.sql.parse.SqlParser.ArgumentContext;
import dev.braid.internal.sql.parse.SqlParser.BetweenContext;
import dev.braid.internal.sql.parse.SqlParser.BinaryContext;
import dev.braid.internal.sql.parse.SqlParser.CallContext;
import dev.braid.internal.sql.parse.SqlParser.CaseContext;
import dev.braid.internal.sql.parse.SqlParser.CastContext;
import dev.braid.internal.sql.parse.SqlParser.CompareContext;
import dev.braid.internal.sql.parse.SqlParser.ConjunctionContext;
import dev.braid.internal.sql.parse.SqlParser.ConstantContext;
import dev.braid.internal.sql.parse.SqlParser.ExpressionContext;
import dev.braid.internal.sql.parse.SqlParser.ExpressionsContext;
import dev.braid.internal.sql.parse.SqlParser.InContext;
import dev.braid.internal.sql.parse.SqlParser.LikeContext;
import dev.braid.internal.sql.parse.SqlParser.MemberContext;
import dev.braid.internal.sql.parse.SqlParser.OverContext;
import dev.braid.internal.sql.parse.SqlParser.ParenthesizedContext;
import dev.braid.internal.sql.parse.SqlParser.PredicateContext;
import dev.braid.internal.sql.parse.SqlParser.PrimaryContext;
import dev.braid.internal.sql.parse.SqlParser.SignedContext;
import dev.braid.internal.sql.parse.SqlParser.SimpleContext;
import dev.braid.internal.sql.parse.SqlParser.StarContext;
import dev.braid.internal.sql.parse.SqlParser.SubscriptContext;
import dev.braid.internal.sql.parse.SqlParser.TestContext;
import dev.braid.internal.sql.parse.SqlParser.TypeContext;
import dev.braid.internal.sql.parse.SqlParser.ValueContext;
import dev.braid.internal.sql.parse.SqlParser.WhenContext;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Span;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns the parse trees of expressions into formulas. Each method is told how deep its tree lies. */
final class FormulaBuilder {
    private final Tokens tokens;
    private final Literals literals;

    FormulaBuilder(Tokens tokens, Literals literals) {
        this.tokens = tokens;
        this.literals = literals;
    }

    List<Formula> formulas(@Nullable ExpressionsContext tree, int depth) {
        List<Formula> formulas = new ArrayList<>();
        if (tree != null) {
            for (ExpressionContext expression : tree.expression()) {
                formulas.add(formula(expression, depth));
            }
        }
        return formulas;
    }

    @Nullable
    Formula optional(@Nullable ExpressionContext tree, int depth) {
        return tree == null ? null : formula(tree, depth);
    }

    Formula formula(ExpressionContext tree, int depth) {
        List<Formula> alternatives = new ArrayList<>();
        for (ConjunctionContext conjunction : tree.conjunction()) {
            List<Formula> conditions = new ArrayList<>();
            for (PredicateContext predicate : conjunction.predicate()) {
                conditions.add(predicate(predicate, depth));
            }
            alternatives.add(chain("and", conditions, conjunction));
        }
        return chain("or", alternatives, tree);
    }

    Formula.Star star(StarContext tree) {
        return new Formula.Star(tokens.span(tree), tree.name() == null ? null : tokens.name(tree.name()));
    }

    DataType type(Name name) {
        Optional<DataType> type = DataType.named(name.text());
        if (type.isEmpty()) {
            List<String> types =
                    Arrays.stream(DataType.values()).map(DataType::name).toList();
            throw name.span()
                    .error(
                            ErrorCode.UNKNOWN_NAME,
                            "There is no type '" + name.text() + "'.",
                            Spelling.suggest(name.text(), types));
        }
        return type.get();
    }

    Formula value(ValueContext tree, int depth) {
        tokens.checkDepth(depth, tree.getStart());
        Span span = tokens.span(tree);
        if (tree instanceof MemberContext member) {
            boolean dotted = member.operator.getText().equals(".");
            return new Formula.Member(span, value(member.value(), depth + 1), tokens.name(member.word()), dotted);
        }
        if (tree instanceof SubscriptContext subscript) {
            return subscript(subscript, depth + 1);
        }
        if (tree instanceof SignedContext signed) {
            Formula operand = value(signed.value(), depth + 1);
            return signed.operator.getText().equals("-") ? negated(span, operand) : operand;
        }
        if (tree instanceof BinaryContext binary) {
            Formula left = value(binary.value(0), depth + 1);
            Formula right = value(binary.value(1), depth + 1);
            return switch (binary.operator.getText()) {
                case "&" -> new Formula.Call(span, "bitand", List.of(left, right), false);
                case "|" -> new Formula.Call(span, "bitor", List.of(left, right), false);
                case "^" -> new Formula.Call(span, "bitxor", List.of(left, right), false);
                default -> new Formula.Operator(span, binary.operator.getText(), left, right);
            };
        }
        return primary(((SimpleContext) tree).primary(), depth + 1);
    }

    private Formula chain(String symbol, List<Formula> operands, ParserRuleContext tree) {
        return operands.size() == 1 ? operands.get(0) : new Formula.Operator(tokens.span(tree), symbol, operands);
    }

    private Formula predicate(PredicateContext tree, int outerDepth) {
        int negations = tree.NOT().size();
        List<TestContext> tests = tree.test();
        int depth = outerDepth + negations + tests.size();
        Formula formula = value(tree.value(), depth);
        Span start = tokens.span(tree.value());
        for (TestContext test : tests) {
            Span span = start.through(tokens.span(test));
            formula = test(test, span, formula, depth);
            if (test.getToken(SqlLexer.NOT, 0) != null) {
                formula = new Formula.Operator(span, "not", formula);
            }
        }
        for (int count = 0; count < negations; count++) {
            formula = new Formula.Operator(tokens.span(tree), "not", formula);
        }
        return formula;
    }

    private Formula test(TestContext tree, Span span, Formula subject, int depth) {
        if (tree instanceof CompareContext compare) {
            String symbol = switch (compare.operator.getText()) {
                case "==" -> "=";
                case "!=" -> "<>";
                default -> compare.operator.getText();
            };
            return new Formula.Operator(span, symbol, subject, value(compare.value(), depth));
        }
        if (tree instanceof BetweenContext between) {
            return new Formula.Between(span, subject, value(between.value(0), depth), value(between.value(1), depth));
        }
        if (tree instanceof InContext in) {
            List<Formula> operands = formulas(in.expressions(), depth);
            if (in.name() != null) {
                operands.add(arrayField(in, depth));
            }
            operands.add(0, subject);
            return new Formula.Operator(span, "in", operands);
        }
        if (tree instanceof LikeContext like) {
            return new Formula.Operator(span, "like", subject, value(like.value(), depth));
        }
        return new Formula.Operator(span, "isnull", subject);
    }

    private Formula arrayField(InContext tree, int depth) {
        tokens.checkDepth(depth + tree.steps.size(), tree.getStart());
        Name first = tokens.name(tree.name());
        Formula field = new Formula.Reference(first.span(), first.text());
        for (int step = 0; step < tree.steps.size(); step++) {
            Name name = tokens.name(tree.word(step));
            boolean dotted = tree.steps.get(step).getText().equals(".");
            field = new Formula.Member(first.span().through(name.span()), field, name, dotted);
        }
        return field;
    }

    private Formula subscript(SubscriptContext tree, int depth) {
        Span span = tokens.span(tree);
        Formula base = value(tree.value(), depth);
        if (tree.colon != null) {
            return new Formula.Operator(
                    span, "[:]", base, orNull(tree.from, span, depth), orNull(tree.to, span, depth));
        }
        if (tree.from == null) {
            throw tokens.span(tree.getStop())
                    .error(
                            ErrorCode.SYNTAX,
                            "The brackets are empty.",
                            "Write an index, as in a[0], or a slice, as in a[1:3].");
        }
        return new Formula.Operator(span, "[]", base, formula(tree.from, depth));
    }

    private Formula orNull(@Nullable ExpressionContext tree, Span span, int depth) {
        return tree == null ? new Formula.Constant(span, null) : formula(tree, depth);
    }

    private static Formula negated(Span span, Formula operand) {
        Object value = operand instanceof Formula.Constant constant ? constant.value() : null;
        if (value instanceof Long whole && whole != Long.MIN_VALUE) {
            return new Formula.Constant(span, -whole);
        }
        if (value instanceof BigDecimal decimal) {
            return new Formula.Constant(span, decimal.negate());
        }
        if (value instanceof Duration duration) {
            return new Formula.Constant(span, duration.negated());
        }
        return new Formula.Operator(span, "negate", operand);
    }

    private Formula primary(PrimaryContext tree, int depth) {
        if (tree instanceof ConstantContext constant) {
            return literals.formula(constant.literal());
        }
        if (tree instanceof ParenthesizedContext parenthesized) {
            return formula(parenthesized.expression(), depth);
        }
        if (tree instanceof CaseContext choice) {
            return choice(choice, depth);
        }
        if (tree instanceof CastContext cast) {
            return conversion(cast, depth);
        }
        if (tree instanceof CallContext call) {
            return call(call, depth);
        }
        return new Formula.Reference(tokens.span(tree), tokens.name(tree).text());
    }

    private Formula choice(CaseContext tree, int depth) {
        Span span = tokens.span(tree);
        List<Formula> branches = new ArrayList<>();
        for (WhenContext when : tree.when()) {
            branches.add(formula(when.expression(0), depth));
            branches.add(formula(when.expression(1), depth));
        }
        branches.add(orNull(tree.otherwise, span, depth));
        return tree.subject == null
                ? new Formula.Operator(span, "case", branches)
                : new Formula.Choice(span, formula(tree.subject, depth), branches);
    }

    private Formula conversion(CastContext tree, int depth) {
        Span span = tokens.span(tree);
        Formula operand = formula(tree.expression(), depth);
        TypeContext written = tree.type();
        if (written == null) {
            Token quoted = tree.STRING().getSymbol();
            return new Formula.Conversion(
                    span, operand, type(new Name(tokens.span(quoted), literals.text(quoted))), null);
        }
        DataType type = type(tokens.name(written.name()));
        Long scale = null;
        if (type == DataType.DECIMAL && written.NUMBER(0) != null) {
            scale = written.NUMBER(1) == null ? 0 : scale(written.NUMBER(1).getSymbol());
        }
        return new Formula.Conversion(span, operand, type, scale);
    }

    private long scale(Token token) {
        if (literals.number(token) instanceof Long places) {
            return places;
        }
        throw tokens.span(token)
                .error(ErrorCode.SYNTAX, "A scale must be a whole number.", "For two places, write DECIMAL(18, 2).");
    }

    private Formula call(CallContext tree, int depth) {
        List<Formula> arguments = new ArrayList<>();
        for (ArgumentContext argument : tree.argument()) {
            arguments.add(argument.star() != null ? star(argument.star()) : formula(argument.expression(), depth));
        }
        String function = tokens.name(tree).text().toLowerCase(Locale.ROOT);
        Formula.Call call = new Formula.Call(tokens.span(tree), function, arguments, tree.DISTINCT() != null);
        OverContext over = tree.over();
        if (tree.filter() == null && over == null) {
            return call;
        }
        return new Formula.Suffixed(
                call.span(),
                call,
                tree.filter() == null ? null : formula(tree.filter().expression(), depth),
                over == null ? List.of() : formulas(over.expressions(), depth),
                over == null ? null : optional(over.expression(), depth));
    }
}
