package dev.braid.internal.sql.rule;

import dev.braid.connector.Endpoint;
import dev.braid.connector.SourceConnector;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.sql.catalog.Catalog;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Property;
import dev.braid.internal.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one of eKuiper's definitions into the statement that a script would have. */
final class SourceTranslation {
    private static final String USUAL_SET = "default";
    private static final List<String> OF_EVENT_TIME = List.of("TIMESTAMP", "WATERMARK", "LATE", "IDLE");
    private static final List<String> OF_TABLES = List.of("KIND", "KEY", "RETAIN_SIZE", "REFRESH");
    private static final List<String> UNSUPPORTED = List.of("VERSION", "EXTRA", "TEMP");

    private final Statement.CreateSource written;
    private final RuleSetting setting;
    private final Connectors connectors;
    private final SourceConnector connector;
    private final WithList list;

    SourceTranslation(Definition definition, RuleSetting setting, Connectors connectors, List<String> warnings) {
        this.written = definition.statement(setting.substitutions(), connectors.limits());
        this.setting = setting;
        this.connectors = connectors;
        this.list = new WithList(written.name(), warnings);
        Property type = option("TYPE");
        try {
            this.connector = connectors.sourceConnector(type == null ? definition.type() : type.value());
        } catch (BraidException e) {
            throw e.at((type == null ? written.name().span() : type.valueSpan()).place());
        }
        addPropertySets();
        written.properties().forEach(list::put);
        list.put("TYPE", connector.type());
        list.remove("CONF_KEY");
        dropWhatHasNoEffect();
        if (isFile()) {
            joinFolderAndFile();
        }
        if (isFile() && written.table()) {
            refreshAtInterval();
        }
    }

    /** Checks what can be checked without opening the source. */
    Endpoint endpoint() {
        return Catalog.endpoint(statement(), setting.baseFolder(), connectors);
    }

    /** The statement as one rule means it. A table is opened, to tell whether it is live. */
    Statement.CreateSource statementFor(Rule rule) {
        if (!rule.options().isEventTime()) {
            OF_EVENT_TIME.forEach(name -> list.drop(
                    name,
                    "has no effect in rule " + rule.id()
                            + ", which goes by arrival time. To use it, set the option isEventTime."));
        } else if (!written.table() && !list.has("TIMESTAMP") && !connector.hasOwnTime()) {
            throw written.name()
                    .span()
                    .error(
                            ErrorCode.NEEDS_EVENT_TIME,
                            "Rule " + rule.id() + " sets isEventTime, and '"
                                    + written.name().text() + "' has no TIMESTAMP.",
                            "Name its time field with TIMESTAMP=\"field\" in its WITH list.");
        }
        boolean scan = written.table() && !list.value("KIND", "scan").equalsIgnoreCase("lookup");
        if (scan && !list.has("RETAIN_SIZE") && isLive()) {
            list.drop("KEY", "has no effect on a scan table. To keep each key's newest row, add KIND=\"lookup\".");
            list.put("RETAIN_SIZE", "1");
        }
        return statement();
    }

    private Statement.CreateSource statement() {
        return new Statement.CreateSource(written.name(), written.table(), written.columns(), list.properties());
    }

    private boolean isLive() {
        try {
            return connectors.source(endpoint()).isLive();
        } catch (BraidException e) {
            throw e.at(written.name().span().place());
        }
    }

    private boolean isFile() {
        return connector.type().equals("file");
    }

    private @Nullable Property option(String name) {
        return written.properties().stream()
                .filter(property -> property.name().text().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
    }

    private void addPropertySets() {
        Map<String, Map<String, @Nullable Object>> sets = setting.confKeys().getOrDefault(connector.type(), Map.of());
        addPropertySet(USUAL_SET, sets.getOrDefault(USUAL_SET, Map.of()));
        Property key = option("CONF_KEY");
        if (key == null || key.value().isEmpty() || key.value().equals(USUAL_SET)) {
            return;
        }
        Map<String, @Nullable Object> chosen = sets.get(key.value());
        if (chosen == null) {
            throw key.valueSpan()
                    .error(
                            ErrorCode.UNKNOWN_NAME,
                            "There is no CONF_KEY '" + key.value() + "' for " + connector.type() + " sources.",
                            sets.isEmpty()
                                    ? "Define it first, or give its properties in this WITH list."
                                    : Spelling.suggest(key.value(), sets.keySet()));
        }
        addPropertySet(key.value(), chosen);
    }

    private void addPropertySet(String key, Map<String, @Nullable Object> properties) {
        List<String> known = new ArrayList<>(connector.properties());
        if (isFile()) {
            known.add("PATH");
        }
        list.putAll(connector.type() + " CONF_KEY " + key, properties, connector, known, setting.substitutions());
    }

    private void dropWhatHasNoEffect() {
        if (!written.table()) {
            OF_TABLES.forEach(name -> list.drop(name, "has no effect on a stream."));
        }
        UNSUPPORTED.forEach(name -> list.drop(name, "is not supported, and has no effect."));
        if (!isFile()) {
            list.dropUnusedDelimiter();
        }
        if (!list.value("FORMAT", "").equalsIgnoreCase("protobuf") || list.has("SCHEMA")) {
            list.drop("SCHEMAID", "is not supported, and has no effect.");
        }
        if (!connector.properties().contains("SHARED")) {
            // Each rule then reads the source for itself, and gets the same records.
            list.remove("SHARED");
        }
    }

    private void joinFolderAndFile() {
        Property folder = list.remove("PATH");
        if (folder != null && !folder.value().isEmpty()) {
            String file = list.value("DATASOURCE", "").replaceFirst("^/+", "");
            list.put("DATASOURCE", folder.value() + (folder.value().endsWith("/") ? "" : "/") + file);
        }
    }

    /** Each reading of a table's file replaces the last, where a stream would get its records again. */
    private void refreshAtInterval() {
        Property interval = list.remove("INTERVAL");
        if (interval != null
                && !list.has("REFRESH")
                && Durations.parse(PropertyText.duration(interval.value())).orElse(-1) != 0) {
            list.put(new Property(new Name(interval.name().span(), "REFRESH"), interval.valueSpan(), interval.value()));
        }
    }
}
