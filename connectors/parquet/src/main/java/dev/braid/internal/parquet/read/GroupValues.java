package dev.braid.internal.parquet.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.core.value.Values;
import dev.braid.internal.formats.layout.ColumnNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.jspecify.annotations.Nullable;

/** Gathers a value for each of a group's fields, a list for one that repeats, and passes them on at the group's end. */
final class GroupValues extends GroupConverter {
    private final List<Field> fields;
    private final List<Converter> converters = new ArrayList<>();
    private final List<List<@Nullable Object>> repeats = new ArrayList<>();
    private final Consumer<List<@Nullable Object>> whenEnded;
    private @Nullable Object[] values = new Object[0];

    GroupValues(List<Field> fields, Consumer<List<@Nullable Object>> whenEnded) {
        this(fields, whenEnded, GroupValues::converter);
    }

    private GroupValues(
            List<Field> fields,
            Consumer<List<@Nullable Object>> whenEnded,
            BiFunction<Field, Consumer<@Nullable Object>, Converter> children) {
        this.fields = fields;
        this.whenEnded = whenEnded;
        for (Field field : fields) {
            int index = converters.size();
            repeats.add(List.of());
            converters.add(children.apply(
                    field,
                    field.isRepeated() ? value -> repeats.get(index).add(value) : value -> values[index] = value));
        }
    }

    @Override
    public Converter getConverter(int index) {
        return converters.get(index);
    }

    @Override
    public void start() {
        values = new Object[fields.size()];
        for (int index = 0; index < values.length; index++) {
            if (fields.get(index).isRepeated()) {
                repeats.set(index, new ArrayList<>());
                values[index] = repeats.get(index);
            }
        }
    }

    @Override
    public void end() {
        whenEnded.accept(Arrays.asList(values));
    }

    private static Converter converter(Field field, Consumer<@Nullable Object> parent) {
        if (field.isLeaf()) {
            return new LeafValues(field, parent);
        }
        if (field.isMap()) {
            return new GroupValues(
                    field.children(),
                    only -> parent.accept(map((List<?>) requireNonNull(only.get(0)))),
                    (pair, pairs) -> new GroupValues(pair.children(), pairs::accept));
        }
        if (field.isList()) {
            return new GroupValues(
                    field.children(),
                    only -> parent.accept(only.get(0)),
                    field.hasElementHolder() ? GroupValues::elementHolder : GroupValues::converter);
        }
        List<String> names = field.children().stream().map(Field::name).toList();
        List<String> distinct = Set.copyOf(names).size() == names.size()
                ? names
                : ColumnNames.of(names).names();
        return new GroupValues(field.children(), members -> parent.accept(struct(distinct, members)));
    }

    private static Converter elementHolder(Field holder, Consumer<@Nullable Object> list) {
        return new GroupValues(holder.children(), only -> list.accept(only.get(0)));
    }

    private static Map<String, @Nullable Object> struct(List<String> names, List<@Nullable Object> members) {
        Map<String, @Nullable Object> struct = new LinkedHashMap<>();
        for (int index = 0; index < names.size(); index++) {
            struct.put(names.get(index), members.get(index));
        }
        return struct;
    }

    /** An object's names are text, so a key of another type is spelled. */
    private static Map<String, @Nullable Object> map(List<?> pairs) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (Object entry : pairs) {
            List<?> pair = (List<?>) entry;
            map.put(Values.text(requireNonNullElse(pair.get(0), "null")), pair.get(1));
        }
        return map;
    }
}
