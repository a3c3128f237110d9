package dev.braid.internal.core.function;

import dev.braid.internal.core.expression.Evaluator;
import dev.braid.row.Row;
import java.util.concurrent.ThreadLocalRandom;

/** Gives each row another number, which tells one of a rule's results from the next and is never shown. */
final class SerialNumber implements Evaluator {
    /** No state is saved for it, so chance keeps an instance from repeating the one that it replaces. */
    private long next = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE / 2);

    @Override
    public Object evaluate(Row row) {
        return next++;
    }
}
