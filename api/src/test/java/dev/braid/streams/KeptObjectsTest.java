package dev.braid.streams;

import static dev.braid.streams.Events.finite;
import static dev.braid.streams.Events.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.StringValue;
import dev.braid.streams.test.TopologyTestDriver;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Objects that a step made, and a later one keeps, come back as they were. */
class KeptObjectsTest {
    enum Colour {
        RED
    }

    sealed interface Shape {}

    record Circle(double radius) implements Shape {}

    record Box<T>(T contents, Shape shape, List<Colour> colours) {}

    static final class Bean {
        private String name;

        String getShout() {
            return name + "!";
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Bean bean && bean.getShout().equals(getShout());
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    static final class Opaque {
        final int width;

        Opaque(int width, int height) {
            this.width = width * height;
        }
    }

    /** Has the two methods by which a generated Protobuf message is known, and nothing that Jackson could use. */
    public static final class Message {
        private final transient byte[] bytes;

        private Message(byte[] bytes, boolean copy) {
            this.bytes = copy ? bytes.clone() : bytes;
        }

        public static Message parseFrom(byte[] bytes) {
            return new Message(bytes, true);
        }

        public byte[] toByteArray() {
            return bytes;
        }
    }

    static List<Object> objects() {
        Bean bean = new Bean();
        bean.name = "bean";
        return List.of(
                "naïve 😀",
                StringValue.of("generated"),
                7,
                7L,
                -0.5,
                1.5f,
                true,
                new BigDecimal("1.50"),
                Colour.RED,
                Instant.ofEpochSecond(1, 2),
                OffsetDateTime.parse("2026-01-02T03:04:05+06:00"),
                bean,
                List.of(new Circle(1), 2L),
                Map.of("one", new Circle(1)),
                KeyValue.pair(1L, new Circle(2)),
                new Windowed<>(5L, new Window(1, 2)),
                new Box<>(new Box<>(3L, new Circle(1), List.of()), new Circle(2), List.of(Colour.RED)));
    }

    @ParameterizedTest
    @MethodSource("objects")
    void anObjectKeepsItsClassAndContents(Object object) {
        assertThat(kept(object)).isEqualTo(object);
    }

    @Test
    void aMessageIsKeptByItsOwnMethods() {
        assertThat(((Message) kept(Message.parseFrom(new byte[] {1, 2}))).toByteArray())
                .containsExactly(1, 2);
    }

    @Test
    void aMessageIsNotWrittenAsFields() {
        StreamsBuilder builder = new StreamsBuilder();
        builder.stream("in", From.values(List.of(Message.parseFrom(new byte[0]))))
                .to("out", Events.OUT);

        assertThatThrownBy(() -> new TopologyTestDriver(builder.build()))
                .hasMessageEndingWith("write it with a codec or serde.");
    }

    @Test
    void anObjectThatCannotBeReadBackStopsTheJobAndNamesTheStep() {
        assertThatThrownBy(() -> kept(new Opaque(1, 2)))
                .hasMessageContaining("ordered_merge_1.one must keep a " + Opaque.class.getName() + " as bytes");
        assertThatThrownBy(() -> kept(Map.of(1, "one"))).hasMessageContaining("must keep a java.util.");
    }

    private static Object kept(Object object) {
        StreamsBuilder builder = new StreamsBuilder();
        KStream<String, Object> one = builder.stream("one", finite("a@1")).mapValues(event -> object);
        KStream<String, Object> none = builder.stream("none", finite()).mapValues(event -> object);
        return run(builder, one.mergeByTime(none)).get(0);
    }
}
