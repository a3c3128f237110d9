package dev.braid.internal.sql.syntax;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.error.Place;
import dev.braid.internal.core.written.Stretch;

/** A stretch of a script, from {@code start} up to but not including {@code end}. */
public record Span(ScriptText script, int start, int end) {
    public String text() {
        return script.between(start, end);
    }

    public Place place() {
        return script.place(start);
    }

    /** What lies between this and a later one. */
    public Span upTo(Span next) {
        return new Span(script, /* start= */ end, /* end= */ next.start);
    }

    public Stretch stretch() {
        int offset = script.between(0, start).length();
        String text = text();
        return new Stretch(offset, offset + text.length(), text);
    }

    public Span through(Span last) {
        return new Span(script, start, last.end);
    }

    public BraidException error(ErrorCode code, String problem, String fix) {
        return new BraidException(code, place(), problem, fix);
    }

    /** An error that says that {@code subject} is past a limit, and how to raise it. */
    public BraidException exceeds(String subject, Limits limits, Limit limit) {
        return error(ErrorCode.LIMIT_EXCEEDED, subject + " " + limits.describe(limit) + ".", Limits.howToRaise(limit));
    }
}
