package dev.braid.internal.mqtt;

import static dev.braid.internal.mqtt.MqttProperties.invalid;

import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A topic filter in which a level may be a name in braces, which matches as + does and captures the level. */
final class TopicPattern {
    private static final Pattern CAPTURE = Pattern.compile("\\{([^{}]+)}");

    private final String filter;
    private final List<String> levels;
    private final List<String> names = new ArrayList<>();
    private final BitSet isCaptured = new BitSet();

    TopicPattern(String pattern) {
        List<String> written = List.of(pattern.split("/", -1));
        // A shared subscription starts with $share/GROUP, which is no part of its messages' topics.
        int first = written.get(0).equals("$share") ? Math.min(2, written.size()) : 0;
        List<String> plain = new ArrayList<>(written.subList(0, first));
        for (String level : written.subList(first, written.size())) {
            Matcher capture = CAPTURE.matcher(level);
            if (capture.matches()) {
                isCaptured.set(plain.size() - first);
                addName(capture.group(1).strip(), pattern);
                plain.add("+");
            } else if (level.contains("{") || level.contains("}")) {
                throw invalid(
                        "In the topic '" + pattern + "', '" + level + "' is not a capture.",
                        "Make each capture a whole level, as in plant/{line}/temp.");
            } else {
                plain.add(level);
            }
        }
        filter = String.join("/", plain);
        levels = plain.subList(first, plain.size());
        try {
            MqttTopicFilter unused = MqttTopicFilter.of(filter);
        } catch (IllegalArgumentException e) {
            throw invalid(
                            "'" + pattern + "' is not a topic filter.",
                            "A + or # must be a whole level, and # the last, as in plant/+/temp or plant/#.")
                    .causedBy(e);
        }
    }

    /** What to subscribe to. */
    String filter() {
        return filter;
    }

    /** Whether the broker deals its messages out among a group's clients. */
    boolean isOfGroup() {
        return filter.startsWith("$share/");
    }

    List<String> names() {
        return names;
    }

    /** A value for each name, or null if the topic does not match. */
    @Nullable
    List<String> capture(List<String> topicLevels) {
        List<String> values = new ArrayList<>(names.size());
        for (int index = 0; index < levels.size(); index++) {
            String level = levels.get(index);
            if (level.equals("#")) {
                return values;
            }
            if (index == topicLevels.size() || !(level.equals("+") || level.equals(topicLevels.get(index)))) {
                return null;
            }
            if (isCaptured.get(index)) {
                values.add(topicLevels.get(index));
            }
        }
        return topicLevels.size() == levels.size() ? values : null;
    }

    private void addName(String name, String pattern) {
        if (names.stream().anyMatch(name::equalsIgnoreCase)) {
            throw invalid("The topic '" + pattern + "' captures '" + name + "' twice.", "Rename one.");
        }
        names.add(name);
    }
}
