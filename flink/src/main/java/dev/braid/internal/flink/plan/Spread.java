package dev.braid.internal.flink.plan;

/**
 * How a step is spread over tasks.
 *
 * @param key what its rows are partitioned by, if it is {@link Kind#BY_KEY}
 */
public record Spread(Kind kind, String key) {
    /** The ways. */
    public enum Kind {
        /** A source, each of whose lanes may have a task of its own. */
        BY_LANE,
        /** It keeps nothing, so it runs in the tasks of the step that it reads. */
        WITH_INPUT,
        /** A table that is looked up by the tasks of its join. */
        WITH_JOIN,
        BY_KEY,
        /** Its rows may go to any task. */
        ANYWHERE,
        /** It runs on one task, because it has no key. */
        KEYLESS,
        /** It runs on one task, because its order across keys or lanes matters. */
        IN_ORDER,
        SINK
    }

    Spread(Kind kind) {
        this(kind, "");
    }

    public boolean isOnOneTask() {
        return kind == Kind.KEYLESS || kind == Kind.IN_ORDER;
    }
}
