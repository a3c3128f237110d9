package dev.braid.internal.sql.parse;

import dev.braid.error.ErrorCode;
import dev.braid.internal.core.value.DataType;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.sql.parse.SqlParser.ColumnContext;
import dev.braid.internal.sql.parse.SqlParser.ColumnsContext;
import dev.braid.internal.sql.parse.SqlParser.CreateContext;
import dev.braid.internal.sql.parse.SqlParser.DefinitionContext;
import dev.braid.internal.sql.parse.SqlParser.InsertContext;
import dev.braid.internal.sql.parse.SqlParser.QueryContext;
import dev.braid.internal.sql.parse.SqlParser.ScriptContext;
import dev.braid.internal.sql.parse.SqlParser.SinkDefinitionContext;
import dev.braid.internal.sql.parse.SqlParser.SourceDefinitionContext;
import dev.braid.internal.sql.parse.SqlParser.StatementContext;
import dev.braid.internal.sql.parse.SqlParser.TableDefinitionContext;
import dev.braid.internal.sql.parse.SqlParser.TypeContext;
import dev.braid.internal.sql.parse.SqlParser.ViewDefinitionContext;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Span;
import dev.braid.internal.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a script's parse tree into statements. */
final class StatementBuilder {
    private final Tokens tokens;
    private final Literals literals;
    private final FormulaBuilder formulas;
    private final QueryBuilder queries;

    StatementBuilder(Tokens tokens, Literals literals) {
        this.tokens = tokens;
        this.literals = literals;
        this.formulas = new FormulaBuilder(tokens, literals);
        this.queries = new QueryBuilder(tokens, literals, formulas);
    }

    List<Statement> statements(ScriptContext script) {
        List<Statement> statements = new ArrayList<>();

        for (StatementContext tree : script.statement()) {
            if (tree instanceof CreateContext create) {
                statements.add(definition(create.definition()));
            } else {
                Name sink = tree instanceof InsertContext insert ? tokens.name(insert.name()) : null;
                statements.add(
                        new Statement.Insert(sink, queries.query(tree.getRuleContext(QueryContext.class, 0), 0)));
            }
        }

        return statements;
    }

    private Statement definition(DefinitionContext tree) {
        if (tree instanceof SourceDefinitionContext source) {
            return new Statement.CreateSource(
                    tokens.name(source.name()),
                    source.TABLE() != null,
                    columns(source.columns()),
                    literals.properties(source.properties()));
        }
        if (tree instanceof TableDefinitionContext table) {
            List<Formula> key =
                    formulas.formulas(table.key() == null ? null : table.key().expressions(), 0);
            return new Statement.CreateView(tokens.name(table.name()), true, key, queries.query(table.query(), 0));
        }
        if (tree instanceof ViewDefinitionContext view) {
            return new Statement.CreateView(tokens.name(view.name()), false, List.of(), queries.query(view.query(), 0));
        }
        SinkDefinitionContext sink = (SinkDefinitionContext) tree;
        return new Statement.CreateSink(tokens.name(sink.name()), literals.properties(sink.properties()));
    }

    private List<Statement.Column> columns(@Nullable ColumnsContext tree) {
        return tree == null ? List.of() : columns(tree.column());
    }

    private List<Statement.Column> columns(List<ColumnContext> trees) {
        List<Statement.Column> columns = new ArrayList<>();
        for (ColumnContext tree : trees) {
            columns.add(column(tokens.name(tree.name()), tree.type(), fallback(tree)));
        }
        return columns;
    }

    private Statement.Column column(Name name, TypeContext tree, Formula.@Nullable Constant fallback) {
        DataType type = formulas.type(tokens.name(tree.name()));
        if ((tree.type() != null && type != DataType.ARRAY) || (!tree.column().isEmpty() && type != DataType.STRUCT)) {
            throw tokens.span(tree)
                    .error(
                            ErrorCode.SYNTAX,
                            "A " + type + " cannot have this within it.",
                            "Write ARRAY(type) or STRUCT(name type, ...).");
        }
        Statement.Column element = tree.type() == null ? null : column(name, tree.type(), null);
        return new Statement.Column(name, type, fallback, element, columns(tree.column()));
    }

    private Formula.@Nullable Constant fallback(ColumnContext column) {
        if (column.literal() == null) {
            return null;
        }
        Formula.Constant constant = literals.constant(column.literal());
        if (column.minus == null) {
            return constant;
        }
        Span span = tokens.span(column.minus).through(constant.span());
        if (!(constant.value() instanceof Number number)) {
            throw span.error(ErrorCode.SYNTAX, "Only a number can have a minus sign here.", "Remove it.");
        }
        return new Formula.Constant(span, Numbers.narrow(Numbers.decimal(number).negate()));
    }
}
