package dev.braid.internal.sql.parse;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.internal.sql.parse.SqlParser.NameContext;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.ScriptText;
import dev.braid.internal.sql.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

/** Relates tokens and parse trees to the script that they came from. */
final class Tokens {
    private final ScriptText script;
    private final Limits limits;
    private final int greatestDepth;

    Tokens(ScriptText script, Limits limits) {
        this.script = script;
        this.limits = limits;
        this.greatestDepth = limits.get(Limit.EXPRESSION_DEPTH);
    }

    Span span(Token token) {
        return new Span(script, token.getStartIndex(), token.getStopIndex() + 1);
    }

    Span span(ParserRuleContext tree) {
        return new Span(script, tree.getStart().getStartIndex(), tree.getStop().getStopIndex() + 1);
    }

    /** The name that a tree of one token spells. */
    Name name(ParserRuleContext tree) {
        Token token = tree.getStart();
        String text = token.getText();
        if (token.getType() == SqlLexer.QUOTED_NAME) {
            text = text.substring(1, text.length() - 1).replace("``", "`");
        }
        return new Name(span(token), text);
    }

    List<Name> names(List<NameContext> trees) {
        List<Name> names = new ArrayList<>();
        for (NameContext tree : trees) {
            names.add(name(tree));
        }
        return names;
    }

    /** Whether the word stands before a dot anywhere in the script, as an alias that is put to use does. */
    boolean qualifiesAField(Token word) {
        CharStream text = word.getInputStream();
        return text.getText(Interval.of(0, text.size() - 1)).contains(word.getText() + ".");
    }

    void checkDepth(int depth, Token at) {
        if (depth > greatestDepth) {
            throw span(at).exceeds("This is nested deeper than", limits, Limit.EXPRESSION_DEPTH);
        }
    }
}
