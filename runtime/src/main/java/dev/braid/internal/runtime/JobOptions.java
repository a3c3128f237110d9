package dev.braid.internal.runtime;

import dev.braid.connector.Sink;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.internal.runtime.checkpoint.Durability;
import dev.braid.internal.runtime.flow.Observer;
import dev.braid.internal.runtime.state.MemoryBudget;
import org.jspecify.annotations.Nullable;

/**
 * How to run a job. None of it changes the set of result rows.
 *
 * @param threads in all, the one that runs the operators included
 * @param rowsPerTurn how many rows a source sends before the one that is furthest behind is chosen again
 * @param rejects where to write the records that are set aside
 * @param code the Java code that the plan names
 * @param observer who looks on
 * @param memory what the steps' state may take
 * @param durability how it keeps its state, if it does
 */
public record JobOptions(
        int threads,
        int rowsPerTurn,
        @Nullable Sink rejects,
        CustomCode code,
        Observer observer,
        MemoryBudget memory,
        @Nullable Durability durability) {
    /** Few enough that what a turn leaves held stays in the processor's cache. */
    private static final int ROWS_PER_TURN = 256;

    public JobOptions {
        if (threads < 1 || rowsPerTurn < 1) {
            throw new IllegalArgumentException("threads and rowsPerTurn must be at least 1");
        }
    }

    public JobOptions(int threads, int rowsPerTurn, @Nullable Sink rejects) {
        this(threads, rowsPerTurn, rejects, CustomCode.NONE, Observer.NONE, MemoryBudget.standard(), null);
    }

    public static JobOptions withCode(int threads, CustomCode code) {
        return new JobOptions(threads, ROWS_PER_TURN, null, code, Observer.NONE, MemoryBudget.standard(), null);
    }

    public JobOptions observedBy(Observer onlooker) {
        return new JobOptions(threads, rowsPerTurn, rejects, code, onlooker, memory, durability);
    }

    public JobOptions withRejects(@Nullable Sink sink) {
        return new JobOptions(threads, rowsPerTurn, sink, code, observer, memory, durability);
    }

    public JobOptions withMemory(MemoryBudget budget) {
        return new JobOptions(threads, rowsPerTurn, rejects, code, observer, budget, durability);
    }

    public JobOptions keeping(@Nullable Durability state) {
        return new JobOptions(threads, rowsPerTurn, rejects, code, observer, memory, state);
    }

    public JobOptions(int threads, @Nullable Sink rejects) {
        this(threads, ROWS_PER_TURN, rejects);
    }
}
