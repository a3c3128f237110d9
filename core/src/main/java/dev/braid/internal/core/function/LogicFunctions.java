package dev.braid.internal.core.function;

import static dev.braid.internal.core.function.ScalarFunction.special;
import static dev.braid.internal.core.function.ScalarFunction.unary;

import dev.braid.internal.core.expression.CellChoice;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Three-valued logic, and the functions that choose among their arguments without evaluating the rest. */
final class LogicFunctions {
    static final List<ScalarFunction> OPERATORS = List.of(
            special("and(a, b, ...)", arguments -> row -> connect(arguments, row, false)),
            special("or(a, b, ...)", arguments -> row -> connect(arguments, row, true)),
            unary("not(a)", value -> !Values.truth(value)),
            special("isnull(value)", arguments -> row -> isNull(arguments.get(0), row)),
            special("in(value, candidate, ...)", arguments -> row -> isAmong(arguments, row)),
            special(
                    "case(condition, result, otherwise, ...)",
                    arguments -> new Choice(row -> firstTrue(arguments, row))),
            special("serial number()", arguments -> new SerialNumber()),
            // These tell a field that is null from one that the record lacks, which a query itself cannot.
            special("no field()", arguments -> new NoField()),
            special("is missing(field)", arguments -> new IsMissing(arguments.get(0))),
            special("first present(field, ...)", LogicFunctions::firstPresent));

    static final List<ScalarFunction> NAMED = List.of(
            special("coalesce(value, ...)", LogicFunctions::coalesce).keepingIntegers(),
            special("nullif(value, other)", arguments -> row -> nullIf(arguments, row))
                    .keepingIntegers());

    /** Passes on one of its arguments, byte for byte. */
    private record Choice(Function<Row, Evaluator> choose) implements Evaluator {
        @Override
        public @Nullable Object evaluate(Row row) {
            return choose.apply(row).evaluate(row);
        }

        @Override
        public void write(Row row, RowBuilder out) {
            choose.apply(row).write(row, out);
        }
    }

    private static final class NoField implements Evaluator {
        @Override
        public @Nullable Object evaluate(Row row) {
            return null;
        }

        @Override
        public void write(Row row, RowBuilder out) {
            out.addMissing();
        }
    }

    private static final class IsMissing implements Evaluator {
        private final Evaluator field;
        private final RowBuilder cell = new RowBuilder();

        IsMissing(Evaluator field) {
            this.field = field;
        }

        @Override
        public Object evaluate(Row row) {
            return test(row);
        }

        @Override
        public boolean test(Row row) {
            if (field.slot() != COMPUTED) {
                return row.type(field.slot()) == CellType.MISSING;
            }
            cell.restart(1, Row.NO_TIME, false);
            field.write(row, cell);
            return cell.finish().type(0) == CellType.MISSING;
        }
    }

    private LogicFunctions() {}

    private static Evaluator coalesce(List<Evaluator> arguments) {
        return areCells(arguments)
                ? new CellChoice(slots(arguments), false)
                : new Choice(row -> firstNotNull(arguments, row));
    }

    private static Evaluator firstPresent(List<Evaluator> fields) {
        if (areCells(fields)) {
            return new CellChoice(slots(fields), true);
        }
        List<Evaluator> lacks = new ArrayList<>();
        for (Evaluator field : fields) {
            lacks.add(new IsMissing(field));
        }
        return new Choice(row -> {
            int index = 0;
            while (index < fields.size() - 1 && lacks.get(index).test(row)) {
                index++;
            }
            return fields.get(index);
        });
    }

    private static int[] slots(List<Evaluator> cells) {
        int[] slots = new int[cells.size()];
        for (int index = 0; index < slots.length; index++) {
            slots[index] = cells.get(index).slot();
        }
        return slots;
    }

    private static boolean areCells(List<Evaluator> arguments) {
        for (Evaluator argument : arguments) {
            if (argument.slot() == Evaluator.COMPUTED) {
                return false;
            }
        }
        return true;
    }

    /** One operand with the deciding value settles it, even if another is null or fails: order does not matter. */
    private static @Nullable Boolean connect(List<Evaluator> operands, Row row, boolean deciding) {
        boolean unknown = false;
        ValueException failure = null;
        for (Evaluator operand : operands) {
            try {
                Object value = operand.evaluate(row);
                if (value == null) {
                    unknown = true;
                } else if (Values.truth(value) == deciding) {
                    return deciding;
                }
            } catch (ValueException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return unknown ? null : !deciding;
    }

    private static boolean isNull(Evaluator value, Row row) {
        return value.slot() == Evaluator.COMPUTED ? value.evaluate(row) == null : row.isNull(value.slot());
    }

    private static @Nullable Boolean isAmong(List<Evaluator> arguments, Row row) {
        Object value = arguments.get(0).evaluate(row);
        if (value == null) {
            return null;
        }
        List<@Nullable Object> candidates = new ArrayList<>();
        for (Evaluator argument : arguments.subList(1, arguments.size())) {
            Object candidate = argument.evaluate(row);
            if (arguments.size() == 2 && candidate instanceof List<?> elements && !(value instanceof List)) {
                candidates.addAll(elements);
            } else {
                candidates.add(candidate);
            }
        }
        for (Object candidate : candidates) {
            if (candidate != null && Comparisons.equal(value, candidate)) {
                return true;
            }
        }
        return candidates.contains(null) ? null : false;
    }

    private static Evaluator firstTrue(List<Evaluator> arguments, Row row) {
        for (int condition = 0; condition + 1 < arguments.size(); condition += 2) {
            if (arguments.get(condition).test(row)) {
                return arguments.get(condition + 1);
            }
        }
        return arguments.get(arguments.size() - 1);
    }

    private static Evaluator firstNotNull(List<Evaluator> arguments, Row row) {
        for (Evaluator argument : arguments.subList(0, arguments.size() - 1)) {
            if (argument.slot() != Evaluator.COMPUTED) {
                if (!row.isNull(argument.slot())) {
                    return argument;
                }
                continue;
            }
            // Evaluating it again to write it would double the cost at each level of nesting.
            Object value = argument.evaluate(row);
            if (value != null) {
                return ignored -> value;
            }
        }
        return arguments.get(arguments.size() - 1);
    }

    private static @Nullable Object nullIf(List<Evaluator> arguments, Row row) {
        Object value = arguments.get(0).evaluate(row);
        Object other = arguments.get(1).evaluate(row);
        return value != null && other != null && Comparisons.equal(value, other) ? null : value;
    }
}
