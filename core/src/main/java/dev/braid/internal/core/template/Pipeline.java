package dev.braid.internal.core.template;

import org.jspecify.annotations.Nullable;

/** A part of a template that gives a value. */
interface Pipeline {
    @Nullable
    Object evaluate(Rendering rendering, @Nullable Object dot);
}
