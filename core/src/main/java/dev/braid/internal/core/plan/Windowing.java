package dev.braid.internal.core.plan;

import dev.braid.internal.core.time.Window;

/**
 * Which windows a step's rows belong to.
 *
 * @param slot where an earlier step of the same query put each row's one window; {@link #BY_TIME} if a row belongs to
 *     every window that its time falls in
 */
public record Windowing(Window window, int slot) {
    public static final int BY_TIME = -1;
}
