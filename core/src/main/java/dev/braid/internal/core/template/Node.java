package dev.braid.internal.core.template;

import org.jspecify.annotations.Nullable;

/** A part of a template that writes text. */
interface Node {
    void render(Rendering rendering, @Nullable Object dot);
}
