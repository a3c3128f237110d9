package dev.braid.internal.core.evaluation;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.evaluation.Members.Span;
import dev.braid.internal.core.expression.DocumentPart;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.core.value.ValueException;
import dev.braid.row.CellType;
import dev.braid.row.JsonCells;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds an {@link Expression.Document}. It reads the names of fields, and copies their values unread. */
final class DocumentEvaluator implements Evaluator {
    private interface Part {
        void addTo(Map<String, Span> fields, Row row);
    }

    private final Expression.Document.Style style;
    private final List<Part> parts = new ArrayList<>();
    private final RowBuilder cell = new RowBuilder();
    private final ByteOutput values = new ByteOutput(256);
    private final ByteOutput document = new ByteOutput(256);

    DocumentEvaluator(Expression.Document document, Function<Expression, Evaluator> compiler) {
        this.style = document.style();
        for (DocumentPart definition : document.parts()) {
            if (definition instanceof DocumentPart.Field field) {
                parts.add(field(field, compiler.apply(field.value())));
            } else if (definition instanceof DocumentPart.Spread spread) {
                parts.add(spread(spread, compiler.apply(spread.object()), compiler.apply(spread.prefixWhen())));
            }
        }
    }

    @Override
    public @Nullable Object evaluate(Row row) {
        build(row);
        return JsonText.read(document.array(), 0, document.size());
    }

    @Override
    public void write(Row row, RowBuilder out) {
        build(row);
        out.add(CellType.JSON, document.array(), 0, document.size());
    }

    private void build(Row row) {
        values.truncate(0);
        Map<String, Span> fields = new LinkedHashMap<>();
        for (Part part : parts) {
            part.addTo(fields, row);
        }
        document.truncate(0);
        if (style == Expression.Document.Style.PRINTED) {
            RulePrinter.object(fields, document);
            return;
        }
        document.write('{');
        for (Map.Entry<String, Span> field : fields.entrySet()) {
            if (document.size() > 1) {
                document.write(',');
            }
            JsonWriter.string(field.getKey(), document);
            document.write(':');
            Span value = field.getValue();
            document.write(value.bytes(), value.from(), value.to());
        }
        document.write('}');
    }

    private Part field(DocumentPart.Field field, Evaluator value) {
        return (fields, row) -> {
            String name = field.name();
            while (renames() && fields.containsKey(name)) {
                name = field.alias() + "_" + name;
            }
            try {
                Span json = json(value, row);
                if (renames() || !json.isMissing()) {
                    fields.putIfAbsent(name, json);
                }
            } catch (ValueException e) {
                throw new ValueException("the column " + field.name() + ": " + e.problem());
            }
        };
    }

    private Part spread(DocumentPart.Spread spread, Evaluator object, Evaluator prefixWhen) {
        return (fields, row) -> {
            Span json = json(object, row);
            if (json.isNull()) {
                return;
            }
            if (json.bytes()[json.from()] != '{') {
                throw new ValueException("only an object has fields to select");
            }
            addMembers(spread, Members.of(json), prefixWhen.test(row), fields);
        };
    }

    private boolean renames() {
        return style == Expression.Document.Style.COMPLETE;
    }

    private void addMembers(
            DocumentPart.Spread spread, Map<String, Span> members, boolean prefixAll, Map<String, Span> fields) {
        Set<String> earlier = spread.equated().isEmpty() ? Set.of() : Set.copyOf(fields.keySet());
        for (Map.Entry<String, Span> member : members.entrySet()) {
            String name = member.getKey();
            if (isListed(name, spread.except(), members) || (!renames() && fields.containsKey(name))) {
                continue;
            }
            if (isListed(name, spread.equated(), members)) {
                fields.merge(
                        spellingAmong(earlier, name),
                        member.getValue(),
                        (present, offered) -> present.isNull() ? offered : present);
                continue;
            }
            if (prefixAll || fields.containsKey(name)) {
                // A new name must not take one that another field of this object is entitled to keep.
                do {
                    name = spread.alias() + "_" + name;
                } while (fields.containsKey(name) || (!prefixAll && members.containsKey(name)));
            }
            fields.put(name, member.getValue());
        }
    }

    /** A loose match counts only if the object has no exact one, or a field that was not meant would be lost. */
    private static boolean isListed(String name, List<String> listed, Map<String, Span> members) {
        for (String entry : listed) {
            if (entry.equals(name) || (!members.containsKey(entry) && isAlike(entry, name))) {
                return true;
            }
        }
        return false;
    }

    private static String spellingAmong(Set<String> names, String name) {
        if (names.contains(name)) {
            return name;
        }
        return names.stream()
                .filter(other -> isAlike(other, name))
                .min(Comparator.naturalOrder())
                .orElse(name);
    }

    private static boolean isAlike(String first, String second) {
        return Spelling.fold(first).equals(Spelling.fold(second));
    }

    private Span json(Evaluator value, Row row) {
        int slot = value.slot();
        if (slot != COMPUTED && row.type(slot) == CellType.JSON) {
            return new Span(row.bytes(), row.start(slot), row.end(slot));
        }
        cell.restart(1, Row.NO_TIME, false);
        value.write(row, cell);
        Row written = cell.finish();
        if (written.type(0) == CellType.MISSING) {
            return Span.MISSING;
        }
        int from = values.size();
        JsonCells.write(written, 0, values);
        return new Span(values.array(), from, values.size());
    }
}
