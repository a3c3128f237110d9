package dev.braid.internal.sql.parse;

import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;

/** A parser that stops at the first error, and before deep nesting can overflow the stack. */
final class GuardedParser extends SqlParser {
    /** More than the rules that one level of nesting passes through. The builders apply the exact limit. */
    private static final int RULES_PER_LEVEL = 8;

    private static final int OUTERMOST_RULES = 16;

    private final Tokens tokens;
    private int depth;

    GuardedParser(TokenStream stream, Tokens tokens, PredictionMode mode) {
        super(stream);
        this.tokens = tokens;
        removeErrorListeners();
        setErrorHandler(new BailErrorStrategy());
        getInterpreter().setPredictionMode(mode);
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        descend();
        super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
        depth--;
        super.exitRule();
    }

    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
        descend();
        super.enterRecursionRule(context, state, rule, precedence);
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
        depth--;
        super.unrollRecursionContexts(parent);
    }

    private void descend() {
        depth++;
        tokens.checkDepth((depth - OUTERMOST_RULES) / RULES_PER_LEVEL, getCurrentToken());
    }
}
