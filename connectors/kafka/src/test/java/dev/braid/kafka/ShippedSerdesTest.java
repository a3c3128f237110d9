package dev.braid.kafka;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.internal.runtime.remote.Shipping;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

/** A serde that reaches a task writes the bytes that it would have written here, or is refused. */
class ShippedSerdesTest {
    private static final Map<String, String> WIDE = Map.of("serializer.encoding", "UTF-16BE");

    /** As a JSON mapper is, it is neither serializable nor comparable. */
    private static final class Mapper {
        byte[] write(String text) {
            return (text + "!").getBytes(UTF_8);
        }
    }

    private static final class WithMapper implements Serde<String>, Serializer<String> {
        private final Mapper mapper = new Mapper();

        @Override
        public byte[] serialize(String topic, String text) {
            return mapper.write(text);
        }

        @Override
        public Serializer<String> serializer() {
            return this;
        }

        @Override
        public Deserializer<String> deserializer() {
            return new StringDeserializer();
        }

        @Override
        public void configure(Map<String, ?> settings, boolean isKey) {}

        @Override
        public void close() {}
    }

    private static final class Prefixing extends Serdes.WrapperSerde<String> {
        Prefixing() {
            this("");
        }

        Prefixing(String prefix) {
            super((topic, text) -> (prefix + text).getBytes(UTF_8), new StringDeserializer());
        }
    }

    private record Framing(int width) {}

    private static final class Framed extends Serdes.WrapperSerde<String> {
        Framed(Framing framing) {
            super((topic, text) -> new byte[framing.width()], new StringDeserializer());
        }
    }

    @Test
    void thoseThatNeedNoArgumentsGoAsTheyAre() {
        assertWritesAlike(Serdes.String(), "naïve");
        assertWritesAlike(Serdes.Long(), 7L);
        assertWritesAlike(Serdes.Double(), 0.5);
        assertWritesAlike(Serdes.ByteArray(), new byte[] {1});
        assertWritesAlike(Serdes.UUID(), new UUID(1, 2));
        assertWritesAlike(new Prefixing(), "a");
        assertWritesAlike(new WithMapper(), "a");
        assertWritesAlike(Serdes.serdeFrom(new WithMapper(), new StringDeserializer()), "a");
    }

    /** That is how a sink knows that it may write a record's bytes as they came. */
    @Test
    void oneSerdeInTwoPlacesIsStillOne() {
        Serde<String> serde = Serdes.String();

        List<Serde<String>> copies = shipped(List.of(serde, serde, Serdes.String()));

        assertThat(copies.get(0)).isSameAs(copies.get(1)).isNotSameAs(copies.get(2));
    }

    @Test
    void thoseThatANewOneWouldDifferFromAreRefused() {
        Serde<String> configured = Serdes.String();
        configured.configure(WIDE, false);

        for (Serde<?> serde :
                List.of(configured, new Prefixing("x"), Serdes.ListSerde(ArrayList.class, Serdes.Long()))) {
            assertThatThrownBy(() -> Shipping.pack(serde))
                    .hasMessageContainingAll(serde.getClass().getName(), "has settings", "SerializableSerde.madeBy");
        }
        assertThatThrownBy(() -> Shipping.pack(new Framed(new Framing(1))))
                .hasMessageContainingAll(Framed.class.getName(), "cannot be made without arguments");
    }

    @Test
    void anySerdeCanBeMadeByEachTask() {
        Framing framing = new Framing(3);
        assertWritesAlike(SerializableSerde.madeBy(() -> new Framed(framing)), "a");

        Serde<String> configured = SerializableSerde.madeBy(Serdes::String);
        configured.configure(WIDE, false);
        assertThat(shipped(configured).serializer().serialize("topic", "a")).isEqualTo("a".getBytes(UTF_16BE));
        assertWritesAlike(configured, "a");
    }

    @Test
    void aPasswordAmongTheJobsPropertiesGoesToo() {
        assertThat(shipped(new Password("open")).value()).isEqualTo("open");
    }

    private static <T> void assertWritesAlike(Serde<T> serde, T value) {
        assertThat(shipped(serde).serializer().serialize("topic", value))
                .isEqualTo(serde.serializer().serialize("topic", value));
    }

    @SuppressWarnings("unchecked") // A copy has the type of its original.
    private static <T> T shipped(T cargo) {
        return (T) Shipping.unpack(Shipping.pack(cargo), Object.class, ShippedSerdesTest.class.getClassLoader());
    }
}
