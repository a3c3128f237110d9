package dev.braid.internal.sql.parse;

import dev.braid.error.ErrorCode;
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
import java.util.Locale;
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
        List<Statement.Column> columns = new ArrayList<>();
        if (tree != null) {
            for (ColumnContext column : tree.column()) {
                columns.add(new Statement.Column(
                        tokens.name(column.name()),
                        formulas.type(tokens.name(column.type().name())),
                        spelled(column.type()),
                        fallback(column)));
            }
        }
        return columns;
    }

    private String spelled(TypeContext tree) {
        List<String> inner = new ArrayList<>();
        if (tree.type() != null) {
            inner.add(spelled(tree.type()));
        }
        tree.column().forEach(field -> inner.add(tokens.name(field.name()).text() + " " + spelled(field.type())));
        String name = formulas.type(tokens.name(tree.name())).name().toLowerCase(Locale.ROOT);
        return inner.isEmpty() ? name : name + "(" + String.join(", ", inner) + ")";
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
