package dev.braid.internal.sql.schema;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.expression.DocumentPart;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Expressions;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.sql.syntax.Name;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The fields of a stream's rows, in order. */
public final class Schema implements OpenFields {
    private final List<Part> parts = new ArrayList<>();
    private final Map<String, Part.Column> exact = new LinkedHashMap<>();
    private final Map<String, Part.Column> folded = new HashMap<>();
    private final Provenance provenance;
    private boolean open;

    /**
     * A column whose name an earlier one has gets its alias before it, as often as it takes to be free. It leaves the
     * other fields of its input their own names.
     */
    public Schema(List<Part> given) {
        this(given, Provenance.NONE);
    }

    private Schema(List<Part> given, Provenance provenance) {
        this.provenance = provenance;
        Map<String, Set<String>> fieldsByAlias = new HashMap<>();
        for (Part part : given) {
            if (part instanceof Part.Column column) {
                Part.Column free = exact.containsKey(column.name())
                        ? renamed(
                                column, fieldsByAlias.computeIfAbsent(column.alias(), alias -> fieldsOf(alias, given)))
                        : column;
                exact.put(free.name(), free);
                folded.putIfAbsent(Spelling.fold(free.name()), free);
                parts.add(free);
            } else {
                open = true;
                parts.add(part);
            }
        }
    }

    private Part.Column renamed(Part.Column column, Set<String> reserved) {
        String name = column.name();
        do {
            name = column.alias() + "_" + name;
        } while (exact.containsKey(name) || reserved.contains(name));
        return column.withName(name);
    }

    private static Set<String> fieldsOf(String alias, List<Part> parts) {
        Set<String> names = new HashSet<>();
        for (Part part : parts) {
            if (part instanceof Part.Column column
                    && column.role() == Part.Column.Role.FIELD
                    && column.alias().equals(alias)) {
                names.add(column.name());
            }
        }
        return names;
    }

    public Schema with(Provenance other) {
        return new Schema(parts, other);
    }

    public Provenance provenance() {
        return provenance;
    }

    public List<Part> parts() {
        return Collections.unmodifiableList(parts);
    }

    /** Whether some fields are known only record by record. */
    public boolean isOpen() {
        return open;
    }

    public List<String> columnNames() {
        return List.copyOf(exact.keySet());
    }

    /** The known column with exactly this name, else with this name but for case and surrounding spaces. */
    public Part.@Nullable Column column(String name) {
        Part.Column column = exact.get(name);
        return column != null ? column : folded.get(Spelling.fold(name));
    }

    public BraidException unknownColumn(String owner, Name name) {
        return name.span()
                .error(
                        ErrorCode.UNKNOWN_COLUMN,
                        "'" + owner + "' has no column '" + name.text() + "'.",
                        Spelling.suggest(name.text(), columnNames()));
    }

    @Override
    public @Nullable Value field(String name) {
        Part.Column column = column(name);
        if (!open || (column != null && column.role() == Part.Column.Role.NAMED)) {
            return column == null ? null : column.value();
        }
        return new FieldSearch(this).find(name);
    }

    /** A row as one object. */
    @Override
    public Expression whole() {
        if (parts.size() == 1
                && parts.get(0) instanceof Part.Open only
                && only.keepsNames()
                && only.except().isEmpty()
                && !only.optional()) {
            return only.fields().whole();
        }
        List<DocumentPart> pieces = new ArrayList<>();
        for (Part part : parts) {
            pieces.add(piece(part));
        }
        return new Expression.Document(pieces);
    }

    private static DocumentPart piece(Part part) {
        if (part instanceof Part.Open open) {
            return new DocumentPart.Spread(
                    open.fields().whole(), open.alias(), open.except(), open.equated(), open.prefixWhen());
        }
        Part.Column column = (Part.Column) part;
        DocumentPart field =
                new DocumentPart.Field(column.name(), column.value().expression(), column.alias());
        if (column.role() != Part.Column.Role.EQUATED) {
            return field;
        }
        return new DocumentPart.Spread(
                new Expression.Document(List.of(field)),
                column.alias(),
                List.of(),
                List.of(column.name()),
                Expressions.FALSE);
    }

    /**
     * The same fields as one input called {@code alias}: known columns, or a single open part. Clashes among its own
     * parts are settled inside that part, under their own aliases.
     */
    public List<Part> asOneInput(String alias) {
        if (!open) {
            List<Part> columns = new ArrayList<>();
            for (Part.Column column : exact.values()) {
                columns.add(new Part.Column(column.name(), column.value(), alias, Part.Column.Role.FIELD));
            }
            return columns;
        }
        if (parts.size() == 1 && parts.get(0) instanceof Part.Open only && only.keepsNames()) {
            return List.of(
                    new Part.Open(only.fields(), alias, only.except(), List.of(), Expressions.FALSE, only.optional()));
        }
        return List.of(new Part.Open(this, alias));
    }

    /** The same fields in a later step's rows, from which they may be absent if optional. */
    public Schema map(UnaryOperator<Value> carry, boolean optional) {
        List<Part> carried = new ArrayList<>();
        for (Part part : parts) {
            if (part instanceof Part.Open fields) {
                carried.add(new Part.Open(
                        new Carried(fields.fields(), carry),
                        fields.alias(),
                        fields.except(),
                        fields.equated(),
                        carry.apply(Value.of(fields.prefixWhen())).expression(),
                        fields.optional() || optional));
            } else if (part instanceof Part.Column column) {
                carried.add(column.withValue(carry.apply(column.value())));
            }
        }
        return new Schema(carried, provenance.map(carry));
    }

    private record Carried(OpenFields fields, UnaryOperator<Value> carry) implements OpenFields {
        @Override
        public @Nullable Value field(String name) {
            Value value = fields.field(name);
            return value == null ? null : carry.apply(value);
        }

        @Override
        public Expression whole() {
            return carry.apply(Value.of(fields.whole())).expression();
        }
    }
}
