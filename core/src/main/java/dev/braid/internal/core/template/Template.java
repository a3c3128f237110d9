package dev.braid.internal.core.template;

import org.jspecify.annotations.Nullable;

/** A parsed template. Any thread may render it. */
public final class Template {
    private final Node body;

    private Template(Node body) {
        this.body = body;
    }

    /** Throws a {@link ValueException} that says what is wrong and at which character. */
    public static Template compile(String text) {
        return new Template(new Parser(new Lexer(text).tokens()).template());
    }

    /** Throws a {@link ValueException} if the data does not suit the template. */
    public String render(@Nullable Object data) {
        Rendering rendering = new Rendering(data);
        body.render(rendering, data);
        return rendering.text();
    }
}
