package dev.braid.internal.api.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.impl.LaissezFaireSubTypeValidator;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.braid.typed.Codec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How objects are kept when nobody has said how. These bytes are only in the job and its checkpoints. */
public final class StandardCodecs {
    private record Simple(Function<Object, byte[]> encoder, Function<byte[], Object> decoder) implements Codec<Object> {
        @Override
        public byte[] encode(Object object) {
            return encoder.apply(object);
        }

        @Override
        public Object decode(byte[] bytes) {
            return decoder.apply(bytes);
        }
    }

    /** Apart, so that a job which keeps only plain values never loads Jackson. */
    private static final class Mappers {
        /** It names the class wherever a field's own type does not. It reads only what it wrote, so any class may be named. */
        static final ObjectMapper KEEPING = byFields()
                .activateDefaultTyping(LaissezFaireSubTypeValidator.instance)
                .build();

        static final ObjectMapper COMPARING = byFields()
                .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .addModule(new ComparableKeys())
                .build();

        private Mappers() {}

        private static JsonMapper.Builder byFields() {
            return JsonMapper.builder()
                    .addModule(new JavaTimeModule())
                    .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
                    .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                    .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                    .visibility(PropertyAccessor.GETTER, Visibility.NONE)
                    .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
                    .visibility(PropertyAccessor.FIELD, Visibility.ANY);
        }
    }

    private static final Map<Class<?>, Codec<Object>> PLAIN = Map.of(
            String.class,
            new Simple(text -> ((String) text).getBytes(UTF_8), bytes -> new String(bytes, UTF_8)),
            byte[].class,
            new Simple(bytes -> (byte[]) bytes, bytes -> bytes),
            Long.class,
            new Simple(number -> bytesOf((Long) number), StandardCodecs::longOf),
            Integer.class,
            new Simple(number -> bytesOf((Integer) number), bytes -> (int) longOf(bytes)),
            Double.class,
            new Simple(
                    number -> bytesOf(Double.doubleToRawLongBits((Double) number)),
                    bytes -> Double.longBitsToDouble(longOf(bytes))));

    private static final ClassValue<Optional<Codec<Object>>> PROTOBUF = new ClassValue<>() {
        @Override
        protected Optional<Codec<Object>> computeValue(Class<?> type) {
            return protobuf(type);
        }
    };

    private StandardCodecs() {}

    /** Tries the codec on the object, so that a class which cannot be read back is found before any record is lost. */
    static Codec<Object> forClassOf(Object sample) {
        Codec<Object> codec = forClass(sample.getClass());
        try {
            Object unused = codec.decode(codec.encode(sample));
        } catch (UncheckedIOException e) {
            throw new NoCodecException(sample, e);
        }
        return codec;
    }

    static Codec<Object> forClass(Class<?> type) {
        Codec<Object> plain = PLAIN.get(type);
        return plain != null ? plain : PROTOBUF.get(type).orElseGet(() -> json(type));
    }

    static boolean isProtobuf(Object object) {
        return PROTOBUF.get(object.getClass()).isPresent();
    }

    /** A key as a value that a row can hold: text and numbers as they are, and anything else as bytes. */
    public static Object comparable(Object key) {
        if (key instanceof String || key instanceof Long || key instanceof BigDecimal || key instanceof byte[]) {
            return key;
        }
        if (key instanceof Integer || key instanceof Short || key instanceof Byte) {
            return ((Number) key).longValue();
        }
        if (key instanceof BigInteger whole) {
            return new BigDecimal(whole);
        }
        if ((key instanceof Double || key instanceof Float) && Double.isFinite(((Number) key).doubleValue())) {
            return new BigDecimal(key.toString());
        }
        Optional<Codec<Object>> protobuf = PROTOBUF.get(key.getClass());
        try {
            return protobuf.isPresent() ? protobuf.get().encode(key) : Mappers.COMPARING.writeValueAsBytes(key);
        } catch (IOException e) {
            throw new NoCodecException(key, e);
        }
    }

    private static Codec<Object> json(Class<?> type) {
        // A constant with a body is of a class of its own.
        boolean isConstant = Enum.class.isAssignableFrom(type) && !type.isEnum();
        ObjectReader reader = Mappers.KEEPING.readerFor(isConstant ? type.getSuperclass() : type);
        return new Codec<>() {
            @Override
            public byte[] encode(Object object) {
                if (object instanceof Map<?, ?> map && !map.keySet().stream().allMatch(String.class::isInstance)) {
                    throw new NoCodecException(
                            object, new IllegalArgumentException("its keys would come back as text"));
                }
                try {
                    return Mappers.KEEPING.writeValueAsBytes(object);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            @Override
            public Object decode(byte[] bytes) {
                try {
                    return reader.readValue(bytes);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    /** A generated message is known by its methods, so that the API need not depend on Protobuf. */
    private static Optional<Codec<Object>> protobuf(Class<?> type) {
        try {
            Method write = type.getMethod("toByteArray");
            Method parse = type.getMethod("parseFrom", byte[].class);
            return Optional.of(new Simple(
                    message -> (byte[]) invoke(write, message), bytes -> invoke(parse, null, (Object) bytes)));
        } catch (NoSuchMethodException notAMessage) {
            return Optional.empty();
        }
    }

    private static Object invoke(Method method, @Nullable Object target, Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            throw new UncheckedIOException(new IOException(e));
        }
    }

    private static byte[] bytesOf(long number) {
        return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
    }

    private static long longOf(byte[] bytes) {
        return ByteBuffer.wrap(bytes).getLong();
    }
}
