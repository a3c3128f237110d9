package dev.braid.internal.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Topics by their levels, of which {@code +} stands for any one and a last {@code #} for any number. */
record TopicFilter(List<String> levels) {
    private static final String ONE = "+";
    private static final String REST = "#";
    private static final Pattern PLAIN_FIELD = Pattern.compile("\\{\\{\\s*[.\\w]*\\.\\w+\\s*}}");

    static TopicFilter of(String text) {
        return new TopicFilter(List.of(text.split("/", -1)));
    }

    /** Every topic that a template might give. A value that it prints is at most one level. */
    static TopicFilter ofTemplate(String template) {
        List<String> levels = new ArrayList<>();
        for (String level : template.split("/", -1)) {
            if (PLAIN_FIELD.matcher(level).replaceAll("").contains("{{")) {
                levels.add(REST);
                break;
            }
            levels.add(level.contains("{{") ? ONE : level);
        }
        return new TopicFilter(levels);
    }

    boolean isWellFormed() {
        for (int index = 0; index < levels.size(); index++) {
            String level = levels.get(index);
            boolean isWildcard = level.equals(ONE) || (level.equals(REST) && index == levels.size() - 1);
            if (!isWildcard && (level.contains(ONE) || level.contains(REST))) {
                return false;
            }
        }
        return true;
    }

    boolean hasWildcards() {
        return levels.stream().anyMatch(level -> level.contains(ONE) || level.contains(REST));
    }

    /** Whether some topic matches both. */
    boolean overlaps(TopicFilter other) {
        for (int index = 0; ; index++) {
            String mine = index < levels.size() ? levels.get(index) : null;
            String theirs = index < other.levels.size() ? other.levels.get(index) : null;
            if (REST.equals(mine) || REST.equals(theirs)) {
                return true;
            }
            if (mine == null || theirs == null) {
                return mine == null && theirs == null;
            }
            if (!mine.equals(theirs) && !mine.equals(ONE) && !theirs.equals(ONE)) {
                return false;
            }
        }
    }
}
