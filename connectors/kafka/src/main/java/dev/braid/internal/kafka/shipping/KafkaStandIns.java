package dev.braid.internal.kafka.shipping;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.StandIns;
import java.io.InvalidObjectException;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.util.Optional;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.Serializer;

/** Sends a serde as its class, if a new one of that class would do the same. */
public final class KafkaStandIns implements StandIns {
    @Override
    public Optional<Serializable> of(Object object) {
        if (object instanceof Password password) {
            return Optional.of(new OfPassword(password.value()));
        }
        if (object instanceof Serde<?> serde && serde.getClass() == Serdes.WrapperSerde.class) {
            return Optional.of(OfHalves.of(serde));
        }
        return Likeness.isSerdeOrHalf(object) ? Optional.of(byClass(object)) : Optional.empty();
    }

    private static OfClass byClass(Object serde) {
        Class<?> type = serde.getClass();
        if (type.isHidden()) {
            throw refusal("a serializer or deserializer that is a lambda");
        }
        String named = "a " + type.getName() + ", which is not Serializable and ";
        try {
            if (!Likeness.holds(serde, newOf(type))) {
                throw refusal(named + "has settings that a new one would lack");
            }
        } catch (ReflectiveOperationException e) {
            throw refusal(named + "cannot be made without arguments").causedBy(e);
        }
        return new OfClass(type);
    }

    private static Object newOf(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        // If this is refused, so is the call.
        boolean unused = constructor.trySetAccessible();
        return constructor.newInstance();
    }

    private static BraidException refusal(String what) {
        return new BraidException(
                ErrorCode.INVALID_ARGUMENT,
                "It holds " + what + ".",
                "Give the serde as SerializableSerde.madeBy(() -> ...), so that each task makes its own.");
    }

    private record OfClass(Class<?> type) implements Serializable {
        Object readResolve() throws InvalidObjectException {
            try {
                return newOf(type);
            } catch (ReflectiveOperationException e) {
                InvalidObjectException failure = new InvalidObjectException("no " + type.getName() + " could be made");
                failure.initCause(e);
                throw failure;
            }
        }
    }

    private record OfHalves<T>(Serializer<T> serializer, Deserializer<T> deserializer) implements Serializable {
        static <T> OfHalves<T> of(Serde<T> serde) {
            return new OfHalves<>(serde.serializer(), serde.deserializer());
        }

        Object readResolve() {
            return Serdes.serdeFrom(serializer, deserializer);
        }
    }

    private record OfPassword(String text) implements Serializable {
        Object readResolve() {
            return new Password(text);
        }
    }
}
