package dev.braid.internal.core.plan;

import dev.braid.internal.core.expression.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the rows of two inputs. Its rows have the left's cells, then the right's, missing where a side has no row; and
 * then, if the pairing has windows, the window.
 *
 * @param leftKey read from left rows, and equal part by part to {@code rightKey}; both may be empty
 * @param condition what {@code ON} asks beyond the keys and the pairing, read from the left's and right's cells
 */
public record Join(
        Type type,
        Pairing pairing,
        List<Term> leftKey,
        List<Term> rightKey,
        @Nullable Term condition) implements Operation {
    public static final int LEFT = 0;
    public static final int RIGHT = 1;

    public enum Type {
        INNER,
        LEFT,
        RIGHT,
        FULL;

        /** Whether rows of this input come out even with no partner. */
        public boolean keeps(int input) {
            return this == FULL || this == (input == Join.LEFT ? LEFT : RIGHT);
        }
    }

    public Join {
        leftKey = List.copyOf(leftKey);
        rightKey = List.copyOf(rightKey);
        if (leftKey.size() != rightKey.size()) {
            throw new IllegalArgumentException("the two keys differ in length");
        }
    }

    public List<Term> key(int input) {
        return input == LEFT ? leftKey : rightKey;
    }

    @Override
    public String kind() {
        return pairing.kind();
    }

    @Override
    public boolean isTable(int input) {
        return pairing.isTable(input);
    }

    @Override
    public boolean isTimeBound() {
        return !(pairing instanceof Pairing.Table || pairing instanceof Pairing.Unbounded);
    }

    @Override
    public <T> T accept(Visitor<T> visitor) {
        return visitor.join(this);
    }
}
