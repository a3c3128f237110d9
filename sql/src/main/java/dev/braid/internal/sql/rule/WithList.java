package dev.braid.internal.sql.rule;

import dev.braid.connector.Connector;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.sql.parse.Settings;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Property;
import dev.braid.internal.sql.syntax.ScriptText;
import dev.braid.internal.sql.syntax.Span;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code WITH} list that a definition or an action comes to. A later property replaces an earlier of its name. */
final class WithList {
    private final Map<String, Property> byName = new LinkedHashMap<>();
    private final Name owner;
    private final List<String> warnings;

    WithList(Name owner, List<String> warnings) {
        this.owner = owner;
        this.warnings = warnings;
    }

    /** An empty value, which is what a form leaves in a field that nobody filled in, unsets the property. */
    void put(Property property) {
        String name = property.name().text().toUpperCase(Locale.ROOT);
        if (property.value().isEmpty()) {
            byName.remove(name);
        } else {
            byName.put(name, property);
        }
    }

    void put(String name, String value) {
        put(new Property(new Name(owner.span(), name), owner.span(), value));
    }

    /** Adds those of eKuiper's properties that are known, and warns of the others. Null or empty asks for nothing. */
    void putAll(
            String subject,
            Map<String, @Nullable Object> properties,
            Connector connector,
            Collection<String> known,
            Settings settings) {
        Set<String> given = new HashSet<>();
        properties.forEach((written, value) -> {
            String name = written.toUpperCase(Locale.ROOT);
            // An error shows the line of its place, so the value is kept out of it.
            Span span = new Span(new ScriptText(subject, written), 0, 0);
            if (!given.add(name)) {
                throw span.error(ErrorCode.DUPLICATE_NAME, written + " is given twice.", "Remove one.");
            }
            if (value != null && (known.contains(name) || connector.takes(name))) {
                boolean spliced = value instanceof String text && settings.areSplicedInto(text);
                put(new Property(new Name(span, name), span, PropertyText.of(name, value, settings, span), spliced));
            } else if (value != null && !value.equals("")) {
                refuseIfVital(name, span);
                String hint = Spelling.closest(name, known)
                        .map(near -> " Did you mean " + near + "?")
                        .orElse("");
                warnings.add(subject + ": The property " + written + " is not supported, and has no effect." + hint);
            }
        });
    }

    @Nullable
    Property remove(String name) {
        return byName.remove(name);
    }

    /** Takes a property out, and if it was there warns with a sentence that starts with its name. */
    void drop(String name, String predicate) {
        Property property = remove(name);
        if (property != null) {
            warnings.add(property.name().span().place().file() + ": " + name + " " + predicate);
        }
    }

    /** eKuiper's manager writes the usual delimiter whatever the format. */
    void dropUnusedDelimiter() {
        if (value("FORMAT", "json").equalsIgnoreCase("delimited")
                || value("FILETYPE", "").equalsIgnoreCase("csv")) {
            return;
        }
        if (value("DELIMITER", ",").equals(",")) {
            remove("DELIMITER");
        } else {
            drop("DELIMITER", "has no effect unless the format is delimited.");
        }
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    String value(String name, String usual) {
        Property property = byName.get(name);
        return property == null ? usual : property.value();
    }

    List<Property> properties() {
        return List.copyOf(byName.values());
    }

    /** To go on without one of these would send data to the wrong place, or unprotected. */
    private static void refuseIfVital(String name, Span span) {
        if (name.equals("CONNECTIONSELECTOR")) {
            throw span.error(
                    ErrorCode.UNKNOWN_PROPERTY,
                    "connectionSelector is not supported.",
                    "Give the connection's properties, such as server, in its place.");
        }
        if (name.equals("ENCRYPTION")) {
            throw span.error(
                    ErrorCode.UNKNOWN_PROPERTY,
                    "encryption is not supported.",
                    "Remove it only if the data may be written as it is.");
        }
    }
}
