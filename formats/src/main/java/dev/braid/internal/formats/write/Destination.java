package dev.braid.internal.formats.write;

/** Where a writer's bytes go. It reports a failure as a {@link dev.braid.error.BraidException}. */
public interface Destination {
    void write(byte[] bytes, int from, int to);

    /** Whether it has what an earlier run wrote before its last checkpoint, and so needs no opening such as a header. */
    default boolean isContinued() {
        return false;
    }

    /** Makes what was written visible. */
    void flush();

    /** Completes the output, and reports any failure that has not shown yet. */
    void finish();

    /** Frees what it holds, whether or not it finished. It does not throw. */
    void close();
}
