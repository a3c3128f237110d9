package dev.braid.internal.core.expression;

import java.util.List;

/**
 * Fields to add to a document, for queries whose columns are known only record by record. No value is overwritten: a
 * field whose name is taken gets {@code alias} and an underscore before it, as often as it takes to be free.
 */
public sealed interface DocumentPart {
    /** One field, which is written even if it is null. */
    record Field(String name, Expression value, String alias) implements DocumentPart {}

    /**
     * Every field of an object; nothing if it is null. Names in the two lists match ignoring case and outer spaces.
     *
     * @param except fields to leave out
     * @param equated fields that, if their name is taken, only replace a null there
     * @param prefixWhen if true of a row, every field but the equated ones gets the alias whether taken or not
     */
    record Spread(Expression object, String alias, List<String> except, List<String> equated, Expression prefixWhen)
            implements DocumentPart {
        public Spread {
            except = List.copyOf(except);
            equated = List.copyOf(equated);
        }

        public Spread(Expression object, String alias) {
            this(object, alias, List.of(), List.of(), new Expression.Literal(false));
        }
    }
}
