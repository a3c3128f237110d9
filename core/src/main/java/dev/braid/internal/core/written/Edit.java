package dev.braid.internal.core.written;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A change to a script's text, whose places are as in a {@link Stretch}. */
public record Edit(int start, int end, String replacement) {
    /** The text after edits that do not overlap. */
    public static String apply(List<Edit> edits, String text) {
        List<Edit> lastFirst = new ArrayList<>(edits);
        lastFirst.sort(Comparator.comparingInt(Edit::start).reversed());
        StringBuilder edited = new StringBuilder(text);
        lastFirst.forEach(edit -> edited.replace(edit.start, edit.end, edit.replacement));
        return edited.toString();
    }
}
