package dev.braid.internal.runtime.flow;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The account of one input, and the way out for the records that it sets aside. */
public final class Ledger {
    private final Account account = new Account();
    private final String alias;
    private final int number;
    private final @Nullable Evaluator record;
    private final Positions positions;
    private final List<Consumer<Row>> readers = new ArrayList<>();
    private final RowBuilder line = new RowBuilder();
    private @Nullable Witness witness;

    /**
     * Opens an account.
     *
     * @param number tells this input's reject lines from another's about the same record
     * @param record gives a row as an object, if anybody reads the rejects
     */
    public Ledger(String alias, int number, @Nullable Expression record, Positions positions) {
        this(alias, number, record, positions, CustomCode.NONE);
    }

    /** The same, for a job whose own code may be what gives the record. */
    public Ledger(String alias, int number, @Nullable Expression record, Positions positions, CustomCode code) {
        this.alias = alias;
        this.number = number;
        this.record = record instanceof Expression.Custom custom
                ? code.condition(custom.name())
                : record == null ? null : Evaluators.compile(record);
        this.positions = positions;
    }

    public String alias() {
        return alias;
    }

    public Account account() {
        return account;
    }

    /** The reader is lent a row with the columns of {@link Operation.Rejects} for each record that is set aside. */
    public void sendRejectsTo(Consumer<Row> reader) {
        readers.add(reader);
    }

    public void showTo(@Nullable Witness watching) {
        witness = watching;
        Consumer<Row> reader = watching == null ? null : watching.rejectsReader();
        if (reader != null) {
            sendRejectsTo(reader);
        }
    }

    @Nullable
    Witness witness() {
        return witness;
    }

    void count(Row row, Outcome outcome) {
        account.count(outcome);
        if (witness != null) {
            witness.ended(row, outcome);
        }
    }

    public void setAside(Row row, Outcome outcome, String detail) {
        setAside(row, outcome, detail, record);
    }

    /** Sets aside a record that never became a row; {@code place} has only its stamp. */
    public void setAsideMalformed(Row place, String rawText, String detail) {
        setAside(place, Outcome.MALFORMED, detail, unused -> rawText);
    }

    private void setAside(Row row, Outcome outcome, String detail, @Nullable Evaluator contents) {
        count(row, outcome);
        if (account.of(outcome) == 1) {
            account.setExample(outcome, new Account.Example(positions.of(row), detail));
        }
        if (readers.isEmpty()) {
            return;
        }
        line.restart(Operation.Rejects.COLUMNS.size(), Row.NO_TIME, false);
        line.stampRank(number);
        line.stampLike(row);
        line.addValue(outcome.label());
        line.addValue(alias);
        line.addValue(positions.of(row));
        if (contents == null) {
            line.addMissing();
        } else {
            contents.write(row, line);
        }
        line.addValue(detail);
        Row finished = line.finish();
        readers.forEach(reader -> reader.accept(finished));
    }
}
