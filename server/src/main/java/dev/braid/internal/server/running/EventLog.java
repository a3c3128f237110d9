package dev.braid.internal.server.running;

import dev.braid.internal.core.text.Printable;
import java.time.Clock;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.function.Consumer;

/** A server's log, with one line for each event. Any thread may call it. */
public final class EventLog {
    /** Always with milliseconds, so that lines sort by time and stand in columns. */
    private static final DateTimeFormatter TIME =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    private final Consumer<String> events;
    private final Consumer<String> messages;
    private final Clock clock;

    /**
     * Both consumers take whole lines.
     *
     * @param messages gets what rules send to the {@code log} action
     */
    public EventLog(Consumer<String> events, Consumer<String> messages, Clock clock) {
        this.events = events;
        this.messages = messages;
        this.clock = clock;
    }

    public void info(String text) {
        events.accept(line("INFO " + text));
    }

    public void warn(String text) {
        events.accept(line("WARN " + text));
    }

    public void error(String text) {
        events.accept(line("ERROR " + text));
    }

    void message(String ruleId, String text) {
        messages.accept(line(ruleId + " " + text));
    }

    /** Records and names come from outside, and must not be able to forge a line. */
    private String line(String text) {
        return TIME.format(clock.instant()) + " " + Printable.of(text);
    }
}
