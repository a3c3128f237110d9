package dev.braid.internal.operators.analytic;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.key.KeyReader;
import dev.braid.internal.core.plan.AnalyticCall;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Admission;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds to each row what its calls make of it and of its key's earlier rows. It must be given its rows in order. */
public final class AnalyticOperator implements Operator {
    private final Context context;
    private final boolean timed;
    private final KeyReader keys;
    private final List<CompiledCall> calls = new ArrayList<>();
    private final KeyedValue<List<Memory>> memories;
    private final Shelf expiry;
    private final Row marker = RowBuilder.emptyRow();
    private final RowBuilder out = new RowBuilder();

    public AnalyticOperator(Operation.Analytic analytic, Context context) {
        this.context = context;
        this.timed = analytic.timed();
        this.keys = new KeyReader(Evaluators.compileAll(analytic.key()), true);
        for (AnalyticCall call : analytic.calls()) {
            calls.add(new CompiledCall(call));
        }
        this.memories = context.value(new MemoriesCodec());
        this.expiry = context.shelf(Shelf.Order.ARRIVAL, due -> memories.remove(requireNonNull(due.key())));
    }

    @Override
    public void onRow(int input, Row row) {
        if (timed && Admission.refuseUnordered(context, input, row)) {
            return;
        }
        // All that can fail comes first, so that a failed row is remembered by no call.
        Key key;
        List<@Nullable Row> arguments = new ArrayList<>(calls.size());
        try {
            key = requireNonNull(keys.read(row));
            for (CompiledCall call : calls) {
                arguments.add(call.read(row));
            }
        } catch (ValueException e) {
            context.setAside(input, row, Outcome.FAILED, e.problem());
            return;
        }

        List<Memory> remembered = memories.get(key);
        if (remembered == null) {
            remembered = newMemories();
            expiry.hold(key, marker, Times.END, 0);
        }
        out.restartFrom(row, row.width() + calls.size());
        out.addCells(row, row.width());
        for (int call = 0; call < calls.size(); call++) {
            Row given = arguments.get(call);
            if (given == null) {
                remembered.get(call).skip(out);
            } else {
                remembered.get(call).take(given, out);
            }
        }
        memories.put(key, remembered);
        context.count(input, Outcome.PASSED);
        context.emit(out.finish());
    }

    @Override
    public @Nullable Key partition(int input, Row row) {
        return Admission.keyOrNull(keys, row);
    }

    private List<Memory> newMemories() {
        return calls.stream().map(CompiledCall::newMemory).toList();
    }

    private final class MemoriesCodec implements KeyedValue.Codec<List<Memory>> {
        @Override
        public Object save(List<Memory> value) {
            return value.stream().map(Memory::save).toList();
        }

        @Override
        public List<Memory> restore(Object saved) {
            List<Memory> restored = newMemories();
            List<?> states = Values.array(saved);
            for (int call = 0; call < restored.size(); call++) {
                restored.get(call).restore(Values.array(states.get(call)));
            }
            return restored;
        }
    }
}
