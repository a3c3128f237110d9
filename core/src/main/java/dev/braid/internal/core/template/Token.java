package dev.braid.internal.core.template;

import dev.braid.internal.core.value.ValueException;

/**
 * One piece of a template.
 *
 * @param at where it starts, counted from 0
 */
record Token(Kind kind, String text, int at) {
    enum Kind {
        TEXT,
        OPEN,
        CLOSE,
        /** A name, number, variable or chain of fields. */
        WORD,
        /** A chain of fields straight after a closing parenthesis. */
        CHAIN,
        STRING,
        SYMBOL,
        END
    }

    boolean is(String wordOrSymbol) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equals(wordOrSymbol);
    }

    ValueException error(String problem) {
        return error(at, problem);
    }

    static ValueException error(int at, String problem) {
        return new ValueException("the template is wrong at character " + (at + 1) + ": " + problem);
    }
}
