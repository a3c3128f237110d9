package dev.braid.internal.formats.protobuf;

import com.google.protobuf.AnyProto;
import com.google.protobuf.DescriptorProtos;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.EmptyProto;
import com.google.protobuf.FieldMaskProto;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.StructProto;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.WrappersProto;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Limits;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import dev.braid.error.BraidException;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.read.PayloadDecoder;
import dev.braid.internal.formats.read.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The message type that an endpoint's {@code SCHEMA} names. Any thread may call it. */
public final class ProtobufSchema {
    private static final String PROPERTY = "SCHEMA";
    private static final String HOW_TO_MAKE = "Make one with: protoc --include_imports -o shop.desc shop.proto";
    private static final long MOST_FILE_BYTES = 64 << 20;

    private final Descriptor type;

    private final Limits limits;
    private final MessageBuilder builder = new MessageBuilder();

    private ProtobufSchema(Descriptor type, Limits limits) {
        this.type = type;

        this.limits = limits;
    }

    public static ProtobufSchema of(Endpoint endpoint, Environment environment) {
        EndpointSettings settings = new EndpointSettings(endpoint);
        String written = settings.text(PROPERTY)
                .orElseThrow(() -> settings.invalid(
                        PROPERTY,
                        "is missing, and a SCHEMAID cannot stand in for it",
                        "Name a descriptor set and a message, as in SCHEMA=\"shop.desc#Order\". " + HOW_TO_MAKE));
        int mark = written.lastIndexOf('#');
        String fileName = mark < 0 ? written : written.substring(0, mark);
        Path file;
        try {
            file = endpoint.baseFolder().resolve(fileName);
        } catch (InvalidPathException e) {
            throw settings.invalid(PROPERTY, "is not a path", "Name a file.").causedBy(e);
        }
        environment.checkAllowed(file);
        Map<String, Descriptor> types = types(settings, read(settings, file, fileName));
        Descriptor type = find(settings, types, mark < 0 ? "" : written.substring(mark + 1));
        return new ProtobufSchema(type, environment.limits());
    }

    public List<String> columns() {
        return type.getFields().stream().map(FieldDescriptor::getName).toList();
    }

    public PayloadDecoder decoder(Selection selection) {
        return new ProtobufDecoder(type, selection, limits, 0);
    }

    /** The records of inputs in which each message follows its length. */
    public Records records(List<Input> inputs) {
        return new Records() {
            @Override
            public Optional<List<String>> columns() {
                return Optional.of(ProtobufSchema.this.columns());
            }

            @Override
            public List<Map<String, @Nullable Object>> sample() {
                return List.of();
            }

            @Override
            public SourceReader read(int part, Selection selection) {
                return new DelimitedMessages(
                        inputs.get(part), part, new ProtobufDecoder(type, selection, limits, part), limits);
            }
        };
    }

    /** Throws a {@link ValueException} that names the field which does not fit. */
    public byte[] encode(Map<?, ?> row) {
        return builder.build(type, row, "").toByteArray();
    }

    private static FileDescriptorSet read(EndpointSettings settings, Path file, String name) {
        if (!Files.isRegularFile(file)) {
            throw settings.invalid(PROPERTY, "names '" + name + "', which is not a file", "Check the path.");
        }
        BraidException notASet =
                settings.invalid(PROPERTY, "names '" + name + "', which is not a descriptor set", HOW_TO_MAKE);
        try {
            if (Files.size(file) > MOST_FILE_BYTES) {
                throw notASet;
            }
            FileDescriptorSet set = FileDescriptorSet.parseFrom(Files.readAllBytes(file));
            if (set.getFileCount() == 0) {
                throw notASet;
            }
            return set;
        } catch (InvalidProtocolBufferException e) {
            throw notASet.causedBy(e);
        } catch (IOException e) {
            throw settings.invalid(PROPERTY, "names '" + name + "', which cannot be read", "Check its permissions.")
                    .causedBy(e);
        }
    }

    /** Every message type of the set, by its full name. Its files may come in any order. */
    private static Map<String, Descriptor> types(EndpointSettings settings, FileDescriptorSet set) {
        Map<String, FileDescriptor> built = new HashMap<>();
        for (FileDescriptor known : wellKnownFiles()) {
            built.put(known.getName(), known);
        }
        Map<String, Descriptor> types = new TreeMap<>();
        List<FileDescriptorProto> waiting = new ArrayList<>(set.getFileList());
        while (!waiting.isEmpty()) {
            FileDescriptorProto next = waiting.stream()
                    .filter(file -> built.keySet().containsAll(file.getDependencyList()))
                    .findFirst()
                    .orElseThrow(() -> lacksImport(settings, waiting, built.keySet()));
            waiting.remove(next);
            FileDescriptor file = built.computeIfAbsent(next.getName(), name -> build(settings, next, built));
            addTypes(file.getMessageTypes(), types);
        }
        return types;
    }

    private static FileDescriptor build(
            EndpointSettings settings, FileDescriptorProto file, Map<String, FileDescriptor> built) {
        try {
            return FileDescriptor.buildFrom(
                    file, file.getDependencyList().stream().map(built::get).toArray(FileDescriptor[]::new));
        } catch (DescriptorValidationException | IllegalArgumentException e) {
            throw settings.invalid(PROPERTY, "is not valid (" + e.getMessage() + ")", HOW_TO_MAKE)
                    .causedBy(e);
        }
    }

    private static BraidException lacksImport(
            EndpointSettings settings, List<FileDescriptorProto> waiting, Set<String> built) {
        Set<String> lacking = new TreeSet<>();
        waiting.forEach(file -> lacking.addAll(file.getDependencyList()));
        lacking.removeAll(built);
        waiting.forEach(file -> lacking.remove(file.getName()));
        String problem = lacking.isEmpty()
                ? "has files that import each other"
                : "lacks the import " + String.join(", ", lacking);
        return settings.invalid(PROPERTY, problem, HOW_TO_MAKE);
    }

    private static List<FileDescriptor> wellKnownFiles() {
        return List.of(
                AnyProto.getDescriptor(),
                DescriptorProtos.getDescriptor(),
                DurationProto.getDescriptor(),
                EmptyProto.getDescriptor(),
                FieldMaskProto.getDescriptor(),
                StructProto.getDescriptor(),
                TimestampProto.getDescriptor(),
                WrappersProto.getDescriptor());
    }

    private static void addTypes(List<Descriptor> found, Map<String, Descriptor> types) {
        for (Descriptor type : found) {
            if (!type.getOptions().getMapEntry()) {
                types.put(type.getFullName(), type);
                addTypes(type.getNestedTypes(), types);
            }
        }
    }

    private static Descriptor find(EndpointSettings settings, Map<String, Descriptor> types, String name) {
        Descriptor exact = types.get(name);
        if (exact != null) {
            return exact;
        }
        List<Descriptor> ending = types.values().stream()
                .filter(type -> type.getFullName().endsWith("." + name))
                .toList();
        if (ending.size() == 1) {
            return ending.get(0);
        }
        List<String> choices = (ending.isEmpty() ? types.values() : ending)
                .stream()
                        .map(Descriptor::getFullName)
                        .filter(full -> !full.startsWith("google.protobuf."))
                        .limit(20)
                        .toList();
        String problem =
                ending.isEmpty() ? "has no message '" + name + "'" : "has several messages called '" + name + "'";
        throw settings.invalid(
                PROPERTY,
                name.isEmpty() ? "does not name a message" : problem,
                "End it in # and one of: " + String.join(", ", choices) + ".");
    }
}
