package dev.braid.internal.canvas.nodes;

import dev.braid.internal.canvas.draft.Field;
import dev.braid.internal.canvas.draft.Flow;
import dev.braid.internal.profile.Column;
import dev.braid.internal.profile.KeyMatch;
import dev.braid.internal.profile.Profile;
import dev.braid.internal.profile.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the values that have been seen say about which fields are keys. */
final class KeyHints {
    /** Two fields that are likely to be one key. */
    record Pair(Field left, Field right, KeyMatch match) {
        Map<String, Object> toJson() {
            boolean loose = match.gainsByLoosening();
            return Map.of(
                    "left", left.name(),
                    "right", right.name(),
                    "loose", loose,
                    "rates", Map.of("left", rate(match.left(), loose), "right", rate(match.right(), loose)));
        }

        private static double rate(KeyMatch.Side side, boolean loose) {
            return (double) (loose ? side.looselyMatched() : side.matched()) / Math.max(1, side.records());
        }
    }

    private KeyHints() {}

    /** The best first. */
    static List<Pair> likely(Flow left, Flow right) {
        List<Pair> pairs = new ArrayList<>();
        for (Profile one : profilesOf(left)) {
            for (Profile other : profilesOf(right)) {
                for (KeyMatch match : KeyMatch.likely(one, other)) {
                    holding(left, match.left().column())
                            .ifPresent(field -> holding(right, match.right().column())
                                    .ifPresent(partner -> pairs.add(new Pair(field, partner, match))));
                }
            }
        }
        return pairs;
    }

    /** Why two fields seem unrelated, if they do. */
    static Optional<String> doubtAbout(Flow left, String leftName, Flow right, String rightName, boolean loose) {
        Field.Origin one = soleOrigin(left, leftName);
        Field.Origin other = soleOrigin(right, rightName);
        if (one == null
                || other == null
                || one.column().filled() == 0
                || other.column().filled() == 0) {
            return Optional.empty();
        }
        KeyMatch.Side side = KeyMatch.of(one.profile(), one.column(), other.profile(), other.column())
                .left();
        if ((loose ? side.looselyMatched() : side.matched()) > 0) {
            return Optional.empty();
        }
        if (side.looselyMatched() > 0) {
            return Optional.of(
                    leftName + " and " + rightName + " agree only if case, spaces and leading zeros are ignored.");
        }
        ValueType type = one.column().type();
        ValueType otherType = other.column().type();
        String where = one.profile().isWhole() && other.profile().isWhole() ? "" : " in their samples";
        boolean alike = type == otherType || (type.isNumeric() && otherType.isNumeric());
        return Optional.of(leftName + (alike ? "" : " (" + type.label() + ")") + " and " + rightName
                + (alike ? " have" : " (" + otherType.label() + ") are of unlike types, and have")
                + " no value in common" + where + ".");
    }

    private static Field.@Nullable Origin soleOrigin(Flow flow, String name) {
        List<Field.Origin> origins = flow.field(name).map(Field::origins).orElse(List.of());
        return origins.size() == 1 ? origins.get(0) : null;
    }

    private static List<Profile> profilesOf(Flow flow) {
        return flow.fields().stream()
                .flatMap(field -> field.origins().stream().limit(1))
                .map(Field.Origin::profile)
                .distinct()
                .toList();
    }

    private static Optional<Field> holding(Flow flow, Column column) {
        return flow.fields().stream()
                .filter(field -> field.column().equals(Optional.of(column)))
                .findFirst();
    }
}
