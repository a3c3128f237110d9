package dev.braid.internal.core.plan;

import dev.braid.internal.core.expression.Expression;
import org.jspecify.annotations.Nullable;

/**
 * One input of a step.
 *
 * @param step the index in the plan of the step that is read
 * @param alias its name in the tally and the rejects, unique within the step; the like of {@code a+b} for a join's rows
 * @param record gives an input row as an object, for its reject line; null if nobody reads this input's rejects
 */
public record Input(int step, String alias, @Nullable Expression record) {}
