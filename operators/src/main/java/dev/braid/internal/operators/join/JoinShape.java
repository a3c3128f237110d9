package dev.braid.internal.operators.join;

import dev.braid.internal.core.expression.CellChoice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cells that go into a join and come out of it.
 *
 * @param selected if not null, the only cells to build, chosen from the left's and the right's
 * @param stamped false if nothing will look at the rows' stamps
 */
public record JoinShape(
        int leftWidth, int rightWidth, @Nullable List<CellChoice> selected, boolean stamped) {
    /** The join's rows as the plan describes them. */
    public JoinShape(int leftWidth, int rightWidth) {
        this(leftWidth, rightWidth, null, true);
    }
}
