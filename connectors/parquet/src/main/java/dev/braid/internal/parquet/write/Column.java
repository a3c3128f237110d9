package dev.braid.internal.parquet.write;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A column that is being written, or an element or member of one. Any may be null. */
sealed interface Column {
    String name();

    /** For Apache's encoders. */
    Type physicalType();

    /** Adds itself and then its descendants to the footer's schema. */
    void describe(List<SchemaElement> schema);

    void writeValue(Object value, RecordConsumer out);

    /** Writes a value as the field that has this index in its parent. */
    default void write(int index, @Nullable Object value, RecordConsumer out) {
        if (value != null) {
            out.startField(name(), index);
            writeValue(value, out);
            out.endField(name(), index);
        }
    }

    private static SchemaElement group(String name, FieldRepetitionType repetition, int children) {
        return new SchemaElement(name).setRepetition_type(repetition).setNum_children(children);
    }

    record Leaf(SchemaElement element, BiConsumer<Object, RecordConsumer> writer) implements Column {
        @Override
        public String name() {
            return element.getName();
        }

        @Override
        public Type physicalType() {
            PrimitiveTypeName primitive = element.getType() == org.apache.parquet.format.Type.BYTE_ARRAY
                    ? PrimitiveTypeName.BINARY
                    : PrimitiveTypeName.valueOf(element.getType().name());
            return new PrimitiveType(Type.Repetition.OPTIONAL, primitive, element.getType_length(), name());
        }

        @Override
        public void describe(List<SchemaElement> schema) {
            schema.add(element);
        }

        @Override
        public void writeValue(Object value, RecordConsumer out) {
            writer.accept(value, out);
        }
    }

    record ListOf(String name, Column element) implements Column {
        private static final String HOLDER = "list";

        @Override
        public Type physicalType() {
            return new GroupType(
                    Type.Repetition.OPTIONAL,
                    name,
                    new GroupType(Type.Repetition.REPEATED, HOLDER, element.physicalType()));
        }

        @Override
        public void describe(List<SchemaElement> schema) {
            schema.add(group(name, FieldRepetitionType.OPTIONAL, 1)
                    .setConverted_type(ConvertedType.LIST)
                    .setLogicalType(LogicalType.LIST(new ListType())));
            schema.add(group(HOLDER, FieldRepetitionType.REPEATED, 1));
            element.describe(schema);
        }

        @Override
        public void writeValue(Object value, RecordConsumer out) {
            List<?> elements = (List<?>) value;
            out.startGroup();
            if (!elements.isEmpty()) {
                out.startField(HOLDER, 0);
                for (Object each : elements) {
                    out.startGroup();
                    element.write(0, each, out);
                    out.endGroup();
                }
                out.endField(HOLDER, 0);
            }
            out.endGroup();
        }
    }

    record Struct(String name, List<Column> members) implements Column {
        @Override
        public Type physicalType() {
            return new GroupType(
                    Type.Repetition.OPTIONAL,
                    name,
                    members.stream().map(Column::physicalType).toList());
        }

        @Override
        public void describe(List<SchemaElement> schema) {
            schema.add(group(name, FieldRepetitionType.OPTIONAL, members.size()));
            members.forEach(member -> member.describe(schema));
        }

        @Override
        public void writeValue(Object value, RecordConsumer out) {
            out.startGroup();
            for (int index = 0; index < members.size(); index++) {
                members.get(index)
                        .write(index, ((Map<?, ?>) value).get(members.get(index).name()), out);
            }
            out.endGroup();
        }
    }
}
