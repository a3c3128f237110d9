package dev.braid.internal.runtime.source;

import dev.braid.connector.Source;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.time.EpochUnit;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Watches a source's batches for signs that the query does not fit the data, and words the warnings. */
final class Doubts {
    private static final double SECONDS_PER_YEAR = 31_556_952;

    private final Scan scan;
    private final BitSet unseen = new BitSet();
    private boolean decodedAny;
    private @Nullable String wrongUnit;

    Doubts(Scan scan) {
        this.scan = scan;
        unseen.set(0, scan.fields().size());
    }

    void inspect(Batch batch) {
        decodedAny |= batch.decodedAny();
        unseen.and(batch.unseen());
        Scan.EventTime time = scan.time();
        Object first = batch.firstTime();
        if (wrongUnit == null && time != null && time.format().pattern() == null && first != null) {
            Number count = Values.numberOrNull(first);
            wrongUnit = count == null ? null : checkUnit(count, time.format().unit());
        }
    }

    List<String> warnings(Source source) {
        List<String> warnings = new ArrayList<>();
        if (wrongUnit != null) {
            warnings.add(wrongUnit);
        }
        for (int slot = unseen.nextSetBit(0); decodedAny && slot >= 0; slot = unseen.nextSetBit(slot + 1)) {
            Scan.Field field = scan.fields().get(slot);
            if (field.warnIfUnseen()) {
                String problem = "No record of " + scan.source().name() + " has the field '" + field.name() + "'. ";
                warnings.add((problem + Spelling.suggest(field.name(), fieldNames(source))).strip());
            }
        }
        return warnings;
    }

    private static Set<String> fieldNames(Source source) {
        Set<String> names = new LinkedHashSet<>();
        source.sample().forEach(record -> names.addAll(record.keySet()));
        return names;
    }

    /** Small numbers are left alone: they are probably counted from the start of a recording. */
    private @Nullable String checkUnit(Number count, EpochUnit declared) {
        for (EpochUnit unit : EpochUnit.values()) {
            double year = 1970 + count.doubleValue() * unit.nanos() / Times.NANOS_PER_SECOND / SECONDS_PER_YEAR;
            if (unit != declared && year >= 1990 && year < 2100) {
                return scan.source().name() + ": the time " + Values.describe(count) + " is read as "
                        + declared.symbol()
                        + " but looks like " + unit.symbol() + " (the year " + (int) year
                        + "). If it is, set TIMESTAMP_UNIT=\""
                        + unit.symbol() + "\".";
            }
        }
        return null;
    }
}
