package dev.braid.internal.sql.graph;

import dev.braid.internal.core.expression.Expression;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One input of a node. */
public final class Edge {
    final Node node;
    final String alias;
    final @Nullable String declaredName;
    private final Supplier<Expression> star;

    /** Gives an input row as an object, once somebody is known to read this input's rejects. */
    @Nullable
    Expression record;

    /**
     * An input that the tally calls {@code alias}.
     *
     * @param declaredName the stream, table or view that the alias stands for
     * @param star gives an input row as an object
     */
    public Edge(Node node, String alias, @Nullable String declaredName, Supplier<Expression> star) {
        this.node = node;
        this.alias = alias;
        this.declaredName = declaredName;
        this.star = star;
    }

    /** The same input under the same name, by way of another node. */
    Edge through(Node other) {
        return new Edge(other, alias, declaredName, star);
    }

    void keepRecord() {
        if (record == null) {
            record = star.get();
        }
    }
}
