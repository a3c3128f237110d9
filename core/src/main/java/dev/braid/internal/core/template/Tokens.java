package dev.braid.internal.core.template;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The parsers' place among the tokens, and the variables that are in scope there. */
final class Tokens {
    private static final int DEEPEST = 128;

    private final List<Token> tokens;
    private final List<Map.Entry<String, Integer>> inScope = new ArrayList<>(List.of(Map.entry("$", Rendering.ROOT)));
    private int next;
    private int variables = 1;
    private int depth;

    Tokens(List<Token> tokens) {
        this.tokens = tokens;
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(next + ahead, tokens.size() - 1));
    }

    Token take() {
        Token token = peek(0);
        next++;
        return token;
    }

    boolean takeIf(String wordOrSymbol) {
        boolean found = peek(0).is(wordOrSymbol);
        next += found ? 1 : 0;
        return found;
    }

    void takeClose() {
        Token token = take();
        if (token.kind() != Token.Kind.CLOSE) {
            throw token.error("}} is expected, not " + token.text());
        }
    }

    /** Parses something that may hold more of its kind. Variables that it declares end with it. */
    <T> T nested(Supplier<T> parser) {
        if (++depth > DEEPEST) {
            throw peek(0).error("it is nested more than " + DEEPEST + " deep");
        }
        int outer = inScope.size();
        T parsed = parser.get();
        inScope.subList(outer, inScope.size()).clear();
        depth--;
        return parsed;
    }

    int declare(Token name) {
        inScope.add(Map.entry(name.text(), variables));
        return variables++;
    }

    int variable(String name, Token place) {
        for (int index = inScope.size() - 1; index >= 0; index--) {
            if (inScope.get(index).getKey().equals(name)) {
                return inScope.get(index).getValue();
            }
        }
        throw place.error("there is no variable " + name);
    }
}
