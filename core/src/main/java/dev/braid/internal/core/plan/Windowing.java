package dev.braid.internal.core.plan;

import dev.braid.internal.core.time.Window;
import java.time.ZoneOffset;

/**
 * Which windows a step's rows belong to.
 *
 * @param slot where an earlier step of the same query put each row's one window; {@link #BY_TIME} if a row belongs to
 *     every window that its time falls in
 * @param tagged whether the rows come from {@link Operation.RecordWindows}. A row's time is then its window's last
 *     instant, the slot holds the window's tag, and {@code window} says nothing
 */
public record Windowing(Window window, int slot, boolean tagged) {
    public static final int BY_TIME = -1;

    public Windowing(Window window, int slot) {
        this(window, slot, false);
    }

    public static Windowing byTagIn(int slot) {
        return new Windowing(new Window(1, 1, ZoneOffset.UTC), slot, true);
    }
}
