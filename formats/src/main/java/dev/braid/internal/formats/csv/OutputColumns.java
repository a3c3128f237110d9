package dev.braid.internal.formats.csv;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.formats.json.JsonMembers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Names in the order of their first appearance. */
final class OutputColumns {
    private final List<String> names = new ArrayList<>();
    private final List<byte[]> jsonSpellings = new ArrayList<>();
    private final Map<String, Integer> indexes = new HashMap<>();

    List<String> names() {
        return names;
    }

    void addAll(List<String> more) {
        for (String name : more) {
            add(name);
        }
    }

    /** The index of a name, which is added if it is new. */
    int add(String name) {
        Integer known = indexes.putIfAbsent(name, names.size());
        if (known != null) {
            return known;
        }
        ByteOutput spelling = new ByteOutput(name.length() + 2);
        JsonWriter.string(name, spelling);
        jsonSpellings.add(spelling.toByteArray());
        names.add(name);
        return names.size() - 1;
    }

    /** As {@link #add(String)} for a member's name, which need not be decoded if it has the likely index. */
    int add(JsonMembers member, int likely) {
        return likely < names.size() && member.nameIs(jsonSpellings.get(likely)) ? likely : add(member.name());
    }
}
