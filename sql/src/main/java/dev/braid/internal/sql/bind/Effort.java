package dev.braid.internal.sql.bind;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.internal.sql.syntax.Span;

/**
 * Bounds the work on one script. Aliases and views are expanded where they are used, so a short script can stand for a
 * very deep or very large plan.
 */
public final class Effort {
    /** One written level can be several of an expression: OR, AND, NOT and a comparison. */
    private static final int LEVELS_PER_NESTING = 4;

    /** BETWEEN and CASE read their subject more than once. */
    private static final int NODES_PER_BYTE = 2;

    private final Limits limits;
    private final long greatestDepth;
    private long nodesLeft;
    private int depth;

    public Effort(Limits limits) {
        this.limits = limits;
        this.greatestDepth = (long) LEVELS_PER_NESTING * limits.get(Limit.EXPRESSION_DEPTH);
        this.nodesLeft = (long) NODES_PER_BYTE * limits.get(Limit.SCRIPT_SIZE);
    }

    void enter(Span span) {
        if (++depth > greatestDepth) {
            throw span.exceeds(
                    "With its aliases written out, this is nested deeper than", limits, Limit.EXPRESSION_DEPTH);
        }
        if (--nodesLeft < 0) {
            throw span.exceeds("With its aliases written out, the script is longer than", limits, Limit.SCRIPT_SIZE);
        }
    }

    void leave() {
        depth--;
    }
}
