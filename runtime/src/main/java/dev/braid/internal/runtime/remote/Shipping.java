package dev.braid.internal.runtime.remote;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.StandIns;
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
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Java serialization that also takes what a plan is made of: records, paths, optionals, and what has {@link StandIns}. The bytes go from a
 * client to the tasks of its job, which have the same classes, so they are never stored and need no version.
 */
public final class Shipping {
    private static final String HOW_TO_LEAVE_OUT = "To have each machine make its own, keep it in a static field.";

    private Shipping() {}

    /** Throws a {@link BraidException}, which calls the cargo "it", if part of it cannot be sent. */
    public static byte[] pack(Object cargo) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new Packer(bytes)) {
            out.writeObject(cargo);
        } catch (IOException e) {
            throw new BraidException(
                            ErrorCode.INVALID_ARGUMENT,
                            "It holds an object that could not be serialized: " + e + ".",
                            HOW_TO_LEAVE_OUT)
                    .causedBy(e);
        }
        return bytes.toByteArray();
    }

    public static <T> T unpack(byte[] bytes, Class<T> kind, ClassLoader classes) {
        try (ObjectInputStream in = new Unpacker(new ByteArrayInputStream(bytes), classes)) {
            return kind.cast(in.readObject());
        } catch (ClassNotFoundException e) {
            throw new BraidException(
                            ErrorCode.INVALID_ARGUMENT,
                            "The class " + e.getMessage() + " did not come with the job.",
                            "Put it on the class path of the program that submits the job, or in the job's jar.")
                    .causedBy(e);
        } catch (IOException e) {
            throw new BraidException(
                            ErrorCode.INVALID_ARGUMENT,
                            "An object of the job could not be read back from its serialized form: " + e.getMessage()
                                    + ".",
                            HOW_TO_LEAVE_OUT)
                    .causedBy(e);
        }
    }

    /** Throws here what the tasks would throw, since some classes can be written and not read back. */
    public static void rehearse(Object cargo) {
        Object unused = unpack(pack(cargo), Object.class, Thread.currentThread().getContextClassLoader());
    }

    private static BraidException notSerializable(Class<?> type) {
        if (type.isHidden() && type.getInterfaces().length > 0) {
            Class<?> function = type.getInterfaces()[0];
            return new BraidException(
                    ErrorCode.INVALID_ARGUMENT,
                    "It holds a lambda of the type " + function.getName() + ", which is not Serializable.",
                    "Cast it to (" + function.getSimpleName()
                            + " & Serializable) where it is written, or call a static method instead.");
        }
        return new BraidException(
                ErrorCode.INVALID_ARGUMENT,
                "It holds a " + type.getName() + ", which is not Serializable.",
                "Make that class Serializable. " + HOW_TO_LEAVE_OUT
                        + " A lambda that uses a field or method of the object around it holds all of that object, so copy what it needs to a local variable.");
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
            if (object instanceof Record) {
                return PackedRecord.of(object);
            }
            return ServiceLoader.load(StandIns.class).stream()
                    .flatMap(library -> library.get().of(object).stream())
                    .findFirst()
                    .orElseThrow(() -> notSerializable(object.getClass()));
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
            } catch (ReflectiveOperationException | InaccessibleObjectException e) {
                throw notSerializable(record.getClass()).causedBy(e);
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
