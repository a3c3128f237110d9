package dev.braid.internal.canvas.model;

import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.core.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object, read leniently: what is missing is empty, since a node is saved long before it is complete. A value of
 * the wrong kind throws a {@link SettingException}.
 *
 * @param prefix what stands before a member's name in its path
 */
public record Settings(Map<?, ?> members, String prefix) {

    /** Such as {@code fields.1.right}. */
    public String path(String name) {
        return prefix + name;
    }

    public boolean has(String name) {
        return members.get(name) != null;
    }

    public List<String> names() {
        return members.keySet().stream().map(String::valueOf).toList();
    }

    /** A number or a boolean is its spelling. */
    public String text(String name) {
        Object value = members.get(name);
        if (value instanceof Map || value instanceof List) {
            throw new SettingException(path(name), "a text");
        }
        return value == null ? "" : Values.text(value);
    }

    /** The first of the choices is the default. */
    public String choice(String name, String... choices) {
        String value = text(name);
        if (!value.isEmpty() && !List.of(choices).contains(value)) {
            throw new SettingException(path(name), "one of " + String.join(", ", choices));
        }
        return value.isEmpty() ? choices[0] : value;
    }

    public boolean flag(String name) {
        return choice(name, "false", "true").equals("true");
    }

    public Settings part(String name) {
        if (!(requireNonNullElse(members.get(name), Map.of()) instanceof Map<?, ?> inner)) {
            throw new SettingException(path(name), "an object");
        }
        return new Settings(inner, path(name) + ".");
    }

    public List<Settings> parts(String name) {
        Settings elements = elements(name);
        return elements.names().stream().map(elements::part).toList();
    }

    /** Less any that are empty. */
    public List<String> texts(String name) {
        Settings elements = elements(name);
        return elements.names().stream()
                .map(elements::text)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    /** A {@code WITH} list, with its names in upper case, less what was left blank. */
    public Map<String, String> properties() {
        Settings given = part("properties");
        Map<String, String> properties = new LinkedHashMap<>();
        for (String name : given.names()) {
            if (!name.isBlank() && !given.text(name).isEmpty()) {
                properties.put(name.strip().toUpperCase(Locale.ROOT), given.text(name));
            }
        }
        return properties;
    }

    /** An array as an object whose names are its indexes. */
    private Settings elements(String name) {
        if (!(requireNonNullElse(members.get(name), List.of()) instanceof List<?> list)) {
            throw new SettingException(path(name), "an array");
        }
        Map<String, @Nullable Object> byIndex = new LinkedHashMap<>();
        list.forEach(element -> byIndex.put(String.valueOf(byIndex.size()), element));
        return new Settings(byIndex, path(name) + ".");
    }
}
