package dev.braid.internal.runtime.remote;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Java serialization that also takes what a plan is made of: Braid's own records, paths and optionals. The bytes go from a
 * client to the tasks of its job, which have the same classes, so they are never stored and need no version.
 */
public final class Shipping {
    private Shipping() {}

    public static byte[] pack(Object cargo) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new Packer(bytes)) {
            out.writeObject(cargo);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static <T> T unpack(byte[] bytes, Class<T> kind, ClassLoader classes) {
        try (ObjectInputStream in = new Unpacker(new ByteArrayInputStream(bytes), classes)) {
            return kind.cast(in.readObject());
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("the job could not be unpacked", e);
        }
    }

    private static final class Packer extends ObjectOutputStream {
        Packer(OutputStream out) throws IOException {
            super(out);
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object object) {
            if (object instanceof Serializable) {
                return object;
            }
            if (object instanceof Path path) {
                // Another machine has another working folder.
                return new PackedPath(path.toAbsolutePath().toString());
            }
            if (object instanceof Optional<?> optional) {
                return new PackedOptional(optional.orElse(null));
            }
            boolean isOwnRecord =
                    object instanceof Record && object.getClass().getName().startsWith("dev.braid.");
            return isOwnRecord ? PackedRecord.of(object) : object;
        }
    }

    private static final class Unpacker extends ObjectInputStream {
        private final ClassLoader classes;

        Unpacker(InputStream in, ClassLoader classes) throws IOException {
            super(in);
            this.classes = classes;
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass described) throws IOException, ClassNotFoundException {
            try {
                return Class.forName(described.getName(), false, classes);
            } catch (ClassNotFoundException primitive) {
                return super.resolveClass(described);
            }
        }
    }

    private record PackedPath(String text) implements Serializable {
        Object readResolve() {
            return Path.of(text);
        }
    }

    private record PackedOptional(@Nullable Object value) implements Serializable {
        Object readResolve() {
            return Optional.ofNullable(value);
        }
    }

    private record PackedRecord(Class<?> type, List<@Nullable Object> components) implements Serializable {
        static PackedRecord of(Object record) {
            List<@Nullable Object> components = new ArrayList<>();
            try {
                for (RecordComponent component : record.getClass().getRecordComponents()) {
                    Method accessor = component.getAccessor();
                    accessor.setAccessible(true);
                    components.add(accessor.invoke(record));
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("a " + record.getClass().getName() + " could not be packed", e);
            }
            return new PackedRecord(record.getClass(), components);
        }

        Object readResolve() throws ObjectStreamException {
            Class<?>[] types = Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new);
            try {
                Constructor<?> constructor = type.getDeclaredConstructor(types);
                constructor.setAccessible(true);
                return constructor.newInstance(components.toArray());
            } catch (ReflectiveOperationException e) {
                InvalidObjectException failure = new InvalidObjectException(type.getName());
                failure.initCause(e);
                throw failure;
            }
        }
    }
}
