package dev.braid.internal.formats.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Says in plain words what is wrong with a record. */
final class JsonProblems {
    /** A piece of Jackson's message, and what it means. The first that is found counts. */
    private static final String[][] MEANINGS = {
        {"Illegal unquoted character", "a string holds a control character that must be escaped"},
        {"character escape", "a backslash starts no valid escape"},
        {"Non-standard token", "JSON has no NaN or Infinity"},
        {"Unrecognized token", "text must be in double quotes"},
        {"numeric value", "a number is not spelled as JSON requires"},
        {"comment", "JSON has no comments"},
        {"to start field name", "a field name in double quotes is expected"},
        {"expecting comma", "a comma or a closing bracket is expected"},
        {"a colon", "a colon is expected"},
        {"close marker", "a bracket closes something that is not open"},
        {"value", "a value is expected"},
    };

    private JsonProblems() {}

    static String notAnObject(@Nullable JsonToken first) {
        String kind = "a single value";
        if (first == JsonToken.START_ARRAY) {
            kind = "an array";
        }
        return "the record is " + kind + ", not a JSON object";
    }

    static String trailingText(String text, int end) {
        return "more follows the JSON object, which ends at character " + text.codePointCount(0, end)
                + "; put each record on a line of its own";
    }

    static String explain(IOException failure, String text) {
        if (!text.stripLeading().startsWith("{")) {
            return "the record is not a JSON object";
        }
        if (!(failure instanceof JsonProcessingException parsing) || parsing.getLocation() == null) {
            return "the record is not valid JSON";
        }
        String message = parsing.getOriginalMessage();
        if (message.startsWith("Unexpected end-of-input")) {
            return "the record ends before its JSON object is complete";
        }
        int index = (int) Math.max(0, Math.min(parsing.getLocation().getCharOffset(), text.length() - 1));
        String where = "the JSON is not valid near character " + (text.codePointCount(0, index) + 1);
        for (String[] meaning : MEANINGS) {
            if (message.contains(meaning[0])) {
                return where + ": " + meaning[1];
            }
        }
        return where;
    }
}
