package dev.braid.internal.sql.bind;

import dev.braid.internal.sql.schema.Part;
import dev.braid.internal.sql.schema.Scope;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Span;
import java.util.function.Consumer;

/** Warns of formulas that are valid, but seldom what their writer meant. */
final class Slips {
    private final Scope scope;
    private final Consumer<String> warnings;

    Slips(Scope scope, Consumer<String> warnings) {
        this.scope = scope;
        this.warnings = warnings;
    }

    /** In standard SQL, double quotes make a name. */
    void checkConstant(Formula.Constant constant) {
        if (!(constant.value() instanceof String text)
                || !constant.span().text().startsWith("\"")) {
            return;
        }
        for (Scope.Member member : scope.members()) {
            Part.Column column = member.schema().column(text);
            if (column != null && column.name().equals(text)) {
                warn(
                        constant.span(),
                        constant.span().text() + " is a text. For the column, use backticks: `" + text
                                + "`. For the text, single quotes end this warning.");
                return;
            }
        }
    }

    void checkOperator(Formula.Operator operator) {
        if (!operator.symbol().equals("=") && !operator.symbol().equals("<>")) {
            return;
        }
        for (Formula operand : operator.operands()) {
            if (operand instanceof Formula.Constant constant && constant.value() == null) {
                warn(operator.span(), "A comparison with NULL is never true. Write IS NULL or IS NOT NULL.");
            }
        }
    }

    /** A mistyped input would pass for a field with fields of its own, which is null in every record. */
    void checkNestedField(Formula.Member member, Name parent) {
        boolean likeAnInput = scope.members().size() > 1;
        for (String alias : scope.aliases()) {
            likeAnInput |= alias.equalsIgnoreCase(parent.text());
        }
        if (likeAnInput && scope.star().column(parent.text()) == null) {
            warn(
                    parent.span(),
                    "'" + parent.text() + "' is not an input here, so "
                            + member.span().text()
                            + " is read as a nested field. If that is meant, write "
                            + parent.span().text() + "->"
                            + member.name().span().text() + ".");
        }
    }

    private void warn(Span span, String warning) {
        warnings.accept(span.place() + ": " + warning);
    }
}
