package dev.braid.internal.canvas.draft;

import dev.braid.error.Place;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Statements of several nodes as one script, in which a place can be traced back to a node's setting. */
public final class Assembly {
    private static final String BETWEEN = "\n\n";

    private record Entry(Draft draft, Statement statement) {}

    private final List<Entry> entries = new ArrayList<>();

    /** All that the node's inputs need, without its own statements. */
    public static Assembly upstreamOf(Draft draft) {
        Assembly assembly = new Assembly();
        assembly.addUpstream(draft, new HashSet<>());
        return assembly;
    }

    public Assembly add(Draft draft) {
        draft.statements.forEach(statement -> add(draft, statement));
        return this;
    }

    public Assembly add(Draft draft, Statement statement) {
        entries.add(new Entry(draft, statement));
        return this;
    }

    /** Adds a bare query for a port's rows. */
    public Assembly select(Draft draft, Flow flow) {
        return add(draft, new Statement().add("SELECT * FROM " + flow.sql()));
    }

    public String text() {
        return text(UnaryOperator.identity());
    }

    /** With each statement as the function shows it. */
    public String text(UnaryOperator<String> shown) {
        return entries.stream()
                .map(entry -> shown.apply(entry.statement().text()))
                .collect(Collectors.joining(BETWEEN, "", "\n"));
    }

    /** A remark about the node's setting at the place; about the whole node if the place is elsewhere. */
    public Remark remarkAt(@Nullable Place place, Draft draft, String message) {
        return remarkAt(place == null ? -1 : Statement.offsetOf(place, text()), draft, message);
    }

    /** The same for an offset in the {@link #text}. */
    public Remark remarkAt(int offsetInText, Draft draft, String message) {
        int offset = offsetInText;
        for (Entry entry : entries) {
            int length = entry.statement().text().length() + BETWEEN.length();
            if (offset >= 0 && offset < length && entry.draft().equals(draft)) {
                return entry.statement().remarkAt(offset, message);
            }
            offset -= length;
        }
        return new Remark("", message, -1);
    }

    private void addUpstream(Draft draft, Set<Draft> added) {
        for (Draft.Inlet inlet : draft.inputs.values()) {
            if (added.add(inlet.from())) {
                addUpstream(inlet.from(), added);
                add(inlet.from());
            }
        }
    }
}
