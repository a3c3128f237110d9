package dev.braid.internal.api.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ComparableKeysTest {
    sealed interface Shape {}

    record Circle(int size) implements Shape {}

    record Square(int size) implements Shape {}

    record Drawing(Shape shape, Set<Shape> others) {}

    @Test
    void objectsOfDifferentClassesAreDifferentKeys() {
        assertThat(StandardCodecs.comparable(new Circle(1)))
                .isEqualTo(StandardCodecs.comparable(new Circle(1)))
                .isNotEqualTo(StandardCodecs.comparable(new Square(1)));
        assertThat(StandardCodecs.comparable(new Drawing(new Circle(1), Set.of())))
                .isNotEqualTo(StandardCodecs.comparable(new Drawing(new Square(1), Set.of())));
    }

    @Test
    void theOrderOfASetDoesNotMatter() {
        Shape circle = new Circle(1);
        Shape square = new Square(1);

        assertThat(StandardCodecs.comparable(new Drawing(circle, new LinkedHashSet<>(List.of(circle, square)))))
                .isEqualTo(StandardCodecs.comparable(new Drawing(circle, new LinkedHashSet<>(List.of(square, circle)))))
                .isNotEqualTo(StandardCodecs.comparable(new Drawing(circle, Set.of(circle))));
    }
}
