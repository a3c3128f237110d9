package dev.braid.internal.sql.catalog;

import dev.braid.connector.Endpoint;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Property;
import dev.braid.internal.sql.syntax.Statement;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream or table that a connector reads, checked but not opened. */
public final class SourceDefinition {
    final Name name;
    final boolean table;
    final List<Statement.Column> columns;
    final boolean strict;
    final TimeSettings time;
    final Endpoint endpoint;
    private final @Nullable TableSettings tableSettings;
    private final List<Property> written;

    SourceDefinition(Statement.CreateSource statement, Path baseFolder, Connectors connectors) {
        Properties properties = new Properties(statement.properties());
        this.name = statement.name();
        this.written = statement.properties();
        this.table = statement.table();
        this.columns = statement.columns();
        this.strict = DeclaredColumns.takeStrictness(properties);
        this.time = TimeSettings.take(properties);
        this.tableSettings = table ? TableSettings.take(properties) : null;
        this.endpoint = properties.endpoint(name, baseFolder, connectors::sourceConnector);
        // After the unknown properties, one of which may be a mistyped TIMESTAMP.
        if (table || !connectors.sourceConnector(endpoint.type()).hasOwnTime()) {
            TimeSettings.checkNeedsTimestamp(statement.properties(), time);
        }
    }

    public Name name() {
        return name;
    }

    /** Its {@code WITH} list. */
    public List<Property> written() {
        return written;
    }

    public boolean isTable() {
        return table;
    }

    /** Nothing for a stream. */
    public @Nullable TableSettings tableSettings() {
        return tableSettings;
    }

    public boolean readsStandardInput() {
        return endpoint.property(Catalog.DATASOURCE).orElse("").equals("-");
    }
}
