package dev.braid.internal.api.step;

import static dev.braid.internal.api.record.Untyped.cast;

import dev.braid.internal.api.record.Carrier;
import dev.braid.internal.api.record.Carriers;
import dev.braid.internal.api.record.Cells;
import dev.braid.internal.api.record.StandardCodecs;
import dev.braid.internal.api.record.Untyped;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import dev.braid.typed.Codec;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Readies rows for a step that compares or keeps them. */
public final class Keeper implements RowStep.Change {
    /** How much of each record the next step keeps. */
    public enum Extent {
        NOTHING,
        KEY,
        ALL,
        /** For a step that would otherwise go by time, and is to go by arrival. */
        ALL_BUT_TIME
    }

    /** Which records the next step has no use for. They count as filtered. */
    public enum Skipping {
        NONE,
        NULL_KEYS,
        NULL_VALUES,
        NULL_KEYS_AND_VALUES
    }

    /**
     * What the next step needs.
     *
     * @param further each gives, from a value, one more cell at the end of the row
     */
    public record Needs(
            Extent extent,
            Skipping skipping,
            Match match,
            @Nullable Codec<Object> keyCodec,
            @Nullable Codec<Object> valueCodec,
            List<Untyped.Unary> further) {
        public Needs(Extent extent, Skipping skipping, Match match) {
            this(extent, skipping, match, null, null, List.of());
        }

        public Needs withCodecs(@Nullable Codec<?> keys, @Nullable Codec<?> values) {
            return new Needs(extent, skipping, match, cast(keys), cast(values), further);
        }

        public Needs withFurther(List<Untyped.Unary> cells) {
            return new Needs(extent, skipping, match, keyCodec, valueCodec, cells);
        }
    }

    /**
     * What a step compares.
     *
     * @param function gives it from a key and a value; null for the key itself
     */
    public record Match(boolean wanted, Untyped.@Nullable Binary function) {
        public static final Match NOTHING = new Match(false, null);
        public static final Match KEY = new Match(true, null);

        public static Match by(Untyped.@Nullable Binary function) {
            return new Match(true, function);
        }
    }

    private final Needs needs;
    private final boolean skipsNullKeys;
    private final boolean skipsNullValues;
    private final boolean keepsOnlyTheRecord;
    private final Carriers carriers;
    private final @Nullable Carrier keys;
    private final @Nullable Carrier values;
    private final RowBuilder out = new RowBuilder();
    private boolean isHelpedBySource;

    public Keeper(Needs needs, Carriers carriers) {
        this.needs = needs;
        this.skipsNullKeys =
                needs.skipping() == Skipping.NULL_KEYS || needs.skipping() == Skipping.NULL_KEYS_AND_VALUES;
        this.skipsNullValues =
                needs.skipping() == Skipping.NULL_VALUES || needs.skipping() == Skipping.NULL_KEYS_AND_VALUES;
        this.keepsOnlyTheRecord =
                needs.extent() == Extent.ALL && needs.further().isEmpty();
        this.carriers = carriers;
        this.keys = carriers.keeper(needs.keyCodec());
        this.values = carriers.keeper(needs.valueCodec());
    }

    /** Has a source whose rows go nowhere else ready them as it reads them, where it can. */
    public void getHelpFrom(SourceDecoder source) {
        if (keepsOnlyTheRecord && needs.match().equals(Match.KEY)) {
            source.readyToKeep(this::isOwnMatch);
            isHelpedBySource = true;
        }
    }

    @Override
    public @Nullable Row apply(Row row) {
        if (skipsNullValues && row.isNull(Cells.VALUE)) {
            return null;
        }
        if (isHelpedBySource && !row.isNull(Cells.MATCH)) {
            return row;
        }
        if (skipsNullKeys && carriers.key(row) == null) {
            return null;
        }
        if (keepsOnlyTheRecord && carriers.hasKeepableBytes(row)) {
            out.restartAs(row, Cells.MATCH);
            out.addValue(needs.match().wanted() ? match(row) : null);
            return carriers.tagAsKept(out.finish());
        }
        out.restartFrom(row, Cells.WIDTH + needs.further().size());
        if (needs.extent() == Extent.ALL_BUT_TIME) {
            out.setTime(Row.NO_TIME);
        }
        if (needs.extent() == Extent.NOTHING) {
            out.addCells(row, Cells.HEADERS);
        } else if (needs.extent() == Extent.KEY) {
            carriers.addKept(row, Cells.KEY, keys, out);
            addValueIfItHasBytes(row);
        } else {
            carriers.addKept(row, Cells.KEY, keys, out);
            carriers.addKept(row, Cells.VALUE, values, out);
        }
        out.addCell(row, Cells.HEADERS);
        out.addValue(needs.match().wanted() ? match(row) : null);
        for (Untyped.Unary cell : needs.further()) {
            Object value = cell.apply(carriers.value(row));
            out.addValue(value == null || value instanceof Instant ? value : StandardCodecs.comparable(value));
        }
        return out.finish();
    }

    /** Nothing will read it but the rejects, which are not worth a codec. */
    private void addValueIfItHasBytes(Row row) {
        if (row.isNull(Cells.VALUE + 1)) {
            out.addMissing(2);
        } else {
            carriers.addKept(row, Cells.VALUE, null, out);
        }
    }

    private @Nullable Object match(Row row) {
        Untyped.Binary function = needs.match().function();
        Object key = carriers.key(row);
        Object match = function == null ? key : function.apply(key, carriers.value(row));
        if (match == null) {
            return null;
        }
        // Both sides of a join must get their bytes in the same way, whichever codecs their sources have.
        Codec<Object> given = function == null ? needs.keyCodec() : null;
        return given == null || match instanceof String || match instanceof Number
                ? StandardCodecs.comparable(match)
                : given.encode(match);
    }

    /** Whether {@link #match} would give the key itself. */
    private boolean isOwnMatch(Object key) {
        return key instanceof String || (key instanceof byte[] && needs.keyCodec() == null);
    }
}
