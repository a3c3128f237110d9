package dev.braid.internal.core.template;

import org.jspecify.annotations.Nullable;

/** A function that a template can call. */
record TemplateFunction(String name, int leastArguments, int mostArguments, Body body) {
    interface Body {
        @Nullable
        Object apply(Arguments arguments);
    }

    static TemplateFunction taking(String name, int count, Body body) {
        return new TemplateFunction(name, count, count, body);
    }

    static TemplateFunction takingAtLeast(String name, int count, Body body) {
        return new TemplateFunction(name, count, Integer.MAX_VALUE, body);
    }
}
