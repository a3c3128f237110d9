package dev.braid.internal.core.written;

import java.util.ArrayList;
import java.util.List;

/** A part of a script, from {@code start} up to but not including {@code end}, counted in UTF-16 units. */
public record Stretch(int start, int end, String text) {
    public Edit becomes(String replacement) {
        return new Edit(start, end, replacement);
    }

    public Edit followedBy(String addition) {
        return new Edit(end, end, addition);
    }

    /** Its text on one line, after those of the edits that lie within it. */
    public String after(List<Edit> edits) {
        List<Edit> within = new ArrayList<>();
        for (Edit edit : edits) {
            if (edit.start() >= start && edit.end() <= end) {
                within.add(new Edit(edit.start() - start, edit.end() - start, edit.replacement()));
            }
        }
        return Edit.apply(within, text).replaceAll("\\s*\\R\\s*", " ");
    }
}
