package dev.braid.internal.sql.bind;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.time.Window;
import dev.braid.internal.sql.schema.Gaps;
import java.time.Duration;
import java.util.function.IntUnaryOperator;

/** Where a step puts each row's window. */
public sealed interface WindowCells {
    /** The cell that, with the row's time, tells its window from any other. */
    int cell();

    /** Where the window's start or end lies, as epoch milliseconds. */
    Expression edge(boolean start);

    /** That edge minus the row's time always lies in this. */
    Gap edgeGap(boolean start);

    /** Whether {@code event_time()} is the window's end, as in an aggregate or a window join. */
    boolean givesTime();

    /** The same cells in the row of a group. */
    WindowCells grouped();

    /** The most by which the times of two rows of one window differ. */
    long spreadNanos();

    /**
     * A tumbling or hopping window, which is known by its end.
     *
     * @param endGap the window's end minus the row's time always lies in this
     */
    record OnGrid(Window window, int cell, Gap endGap, boolean givesTime) implements WindowCells {
        @Override
        public Expression edge(boolean start) {
            return new Expression.WindowEdge(window, cell, start);
        }

        @Override
        public Gap edgeGap(boolean start) {
            return start ? Gaps.sum(endGap, size().reversed()) : endGap;
        }

        @Override
        public WindowCells grouped() {
            return new OnGrid(window, cell, Gaps.exactly(1), true);
        }

        @Override
        public long spreadNanos() {
            return size().mostNanos();
        }

        /** Where the window's size lies. In a zone whose clocks change it is not always the stated one. */
        private Gap size() {
            Gap stated = Gaps.exactly(window.sizeNanos());
            return window.zone().getRules().isFixedOffset()
                    ? stated
                    : Gaps.sum(stated, Gap.within(Duration.ofDays(1).toNanos()));
        }
    }

    /**
     * A window that records open and close. Its rows all have the time of its last instant.
     *
     * @param timeCell holds the time that each record had before
     * @param endGap the window's end minus the row's time always lies in this
     */
    record Tagged(int cell, int startCell, int endCell, int timeCell, Gap endGap, boolean givesTime)
            implements WindowCells {
        @Override
        public Expression edge(boolean start) {
            return new Expression.Column(start ? startCell : endCell);
        }

        @Override
        public Gap edgeGap(boolean start) {
            return start ? new Gap(Times.START, 0) : endGap;
        }

        @Override
        public WindowCells grouped() {
            return new Tagged(cell, startCell, endCell, timeCell, endGap, true);
        }

        @Override
        public long spreadNanos() {
            return 0;
        }

        public Tagged renumbered(IntUnaryOperator numbering) {
            return new Tagged(
                    numbering.applyAsInt(cell),
                    numbering.applyAsInt(startCell),
                    numbering.applyAsInt(endCell),
                    numbering.applyAsInt(timeCell),
                    endGap,
                    givesTime);
        }
    }
}
