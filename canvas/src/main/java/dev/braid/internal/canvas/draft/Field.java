package dev.braid.internal.canvas.draft;

import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.profile.Column;
import dev.braid.internal.profile.Profile;
import java.util.List;
import java.util.Optional;

/**
 * A field of the rows that leave a node.
 *
 * @param origins the sources' fields that it holds unchanged; none if it is computed
 */
public record Field(String name, List<Origin> origins) {
    /** A column of a source node, as far as it has been seen. */
    public record Origin(String source, Profile profile, Column column) {}

    public static Field computed(String name) {
        return new Field(name, List.of());
    }

    public Field named(String other) {
        return new Field(other, origins);
    }

    public boolean isCalled(String other) {
        return Spelling.fold(name).equals(Spelling.fold(other));
    }

    /** The first origin's. */
    public Optional<Column> column() {
        return origins.stream().findFirst().map(Origin::column);
    }
}
