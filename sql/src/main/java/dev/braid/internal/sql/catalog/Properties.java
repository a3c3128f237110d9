package dev.braid.internal.sql.catalog;

import dev.braid.connector.Connector;
import dev.braid.connector.Endpoint;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Property;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@code WITH} list. The planner takes its own properties out, and what is left goes to the connector. */
final class Properties {
    private static final String TYPE = "TYPE";
    private static final String DEFAULT_TYPE = "file";

    private static final String SCHEMA_INSTEAD =
            "Braid keeps no schemas. Run protoc --include_imports -o shop.desc shop.proto, and give SCHEMA=\"shop.desc#Order\".";

    private final Map<String, Property> byName = new TreeMap<>();
    private final Map<String, String> supplied = new HashMap<>();
    private final List<String> understood = new ArrayList<>();

    Properties(List<Property> properties) {
        for (Property property : properties) {
            String name = property.name().text().toUpperCase(Locale.ROOT);
            if (byName.put(name, property) != null) {
                throw property.name().span().error(ErrorCode.DUPLICATE_NAME, name + " is given twice.", "Remove one.");
            }
        }
    }

    /** A text that is the same for two lists exactly when they say the same. */
    String fingerprint() {
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, Property> entry : byName.entrySet()) {
            String value = entry.getValue().value();
            text.append(entry.getKey())
                    .append('=')
                    .append(value.length())
                    .append(':')
                    .append(value);
        }
        return text.toString();
    }

    @Nullable
    Property take(String name) {
        understood.add(name);
        return byName.remove(name);
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    boolean says(String name, String value) {
        Property property = byName.get(name);
        return property != null && property.value().equalsIgnoreCase(value);
    }

    /** Gives the connector a property that the list need not have. */
    void supply(String name, String value) {
        supplied.put(name, value);
    }

    /** Finds the connector that {@code TYPE} names, and gives it all that has not been taken. */
    Endpoint endpoint(Name name, Path baseFolder, Function<String, Connector> connectors) {
        Property type = take(TYPE);
        Connector connector;
        try {
            connector = connectors.apply(type == null ? DEFAULT_TYPE : type.value());
        } catch (BraidException e) {
            throw e.at((type == null ? name.span() : type.valueSpan()).place());
        }
        Map<String, String> values = new HashMap<>(supplied);
        for (Map.Entry<String, Property> entry : byName.entrySet()) {
            if (!connector.takes(entry.getKey())) {
                List<String> known = new ArrayList<>(connector.properties());
                known.addAll(understood);
                throw entry.getValue()
                        .name()
                        .span()
                        .error(
                                ErrorCode.UNKNOWN_PROPERTY,
                                "TYPE=\"" + connector.type() + "\" has no property " + entry.getKey() + " here.",
                                entry.getKey().equals("SCHEMAID")
                                        ? SCHEMA_INSTEAD
                                        : Spelling.suggest(entry.getKey(), known));
            }
            checkNoSettingIsSpliced(entry.getValue(), connector.howToPassValuesTo(entry.getKey()));
            values.put(entry.getKey(), entry.getValue().value());
        }
        return new Endpoint(name.text(), connector.type(), values, baseFolder);
    }

    /** One setting may be the whole of a query, for then whoever gives it knows that it is one. */
    private static void checkNoSettingIsSpliced(Property property, Optional<String> alternative) {
        if (alternative.isPresent() && property.spliced()) {
            throw invalid(
                    property,
                    "A setting inside " + property.name().text() + " could change what it does.",
                    alternative.get());
        }
    }

    static BraidException invalid(Property property, String problem, String fix) {
        return property.valueSpan().error(ErrorCode.INVALID_PROPERTY, problem, fix);
    }
}
