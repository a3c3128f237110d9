package dev.braid.internal.parquet.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/**
 * A node of a file's schema.
 *
 * @param firstLeaf the index, among a row group's column chunks, of its own or its first descendant's
 */
record Field(SchemaElement element, List<Field> children, int firstLeaf) {
    /** Builds a node from the footer's list, in which each is followed by its children. */
    static Field parse(Iterator<SchemaElement> elements, int firstLeaf, int levelsLeft) throws IOException {
        SchemaElement element = elements.next();
        if (element.getNum_children() > 0 && levelsLeft == 0) {
            throw new TooDeep();
        }
        List<Field> children = new ArrayList<>();
        int nextLeaf = firstLeaf;
        while (children.size() < element.getNum_children()) {
            Field child = parse(elements, nextLeaf, levelsLeft - 1);
            children.add(child);
            nextLeaf += child.leafCount();
        }
        return new Field(element, children, firstLeaf);
    }

    /** The schema is past the limit on nesting. */
    static final class TooDeep extends IOException {
        private static final long serialVersionUID = 1;
    }

    String name() {
        return element.getName();
    }

    boolean isLeaf() {
        return children.isEmpty() && element.isSetType();
    }

    int leafCount() {
        return isLeaf() ? 1 : children.stream().mapToInt(Field::leafCount).sum();
    }

    boolean isRepeated() {
        return element.getRepetition_type() == FieldRepetitionType.REPEATED;
    }

    boolean isList() {
        boolean isAnnotated = element.getConverted_type() == ConvertedType.LIST
                || (element.isSetLogicalType() && element.getLogicalType().isSetLIST());
        return isAnnotated && wrapsRepeated();
    }

    boolean isMap() {
        boolean isAnnotated = element.getConverted_type() == ConvertedType.MAP
                || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
                || (element.isSetLogicalType() && element.getLogicalType().isSetMAP());
        return isAnnotated && wrapsRepeated() && children.get(0).children.size() == 2;
    }

    /** For a list: whether its repeated child only holds the element. In the layouts of early writers it is the element. */
    boolean hasElementHolder() {
        Field repeated = children.get(0);
        return repeated.children.size() == 1
                && !repeated.children.get(0).isRepeated()
                && !repeated.name().equals("array")
                && !repeated.name().equals(name() + "_tuple");
    }

    /** The node for Apache's record assembly, named by its first leaf, since a file's own names may repeat. */
    Type physicalType() {
        Type.Repetition repetition =
                Type.Repetition.valueOf(element.getRepetition_type().name());
        String name = String.valueOf(firstLeaf);
        if (!isLeaf()) {
            return new GroupType(
                    repetition, name, children.stream().map(Field::physicalType).toList());
        }
        PrimitiveTypeName primitive = element.getType() == org.apache.parquet.format.Type.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(element.getType().name());
        return new PrimitiveType(repetition, primitive, element.getType_length(), name);
    }

    private boolean wrapsRepeated() {
        return children.size() == 1 && children.get(0).isRepeated();
    }
}
