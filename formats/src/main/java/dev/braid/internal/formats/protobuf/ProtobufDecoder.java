package dev.braid.internal.formats.protobuf;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.formats.read.PayloadDecoder;
import dev.braid.row.RowBuilder;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Makes a record of each message. Its columns are known, so the whole record is never asked for. It keeps nothing. */
final class ProtobufDecoder implements PayloadDecoder {
    /** The parser recurses, on threads with ordinary stacks. */
    private static final int MOST_NESTING = 200;

    private static final int SHOWN_BYTES = 750;

    private final Descriptor type;
    private final int part;
    private final int nesting;
    private final @Nullable FieldDescriptor[] fields;

    ProtobufDecoder(Descriptor type, Selection selection, Limits limits, int part) {
        this.type = type;
        this.part = part;
        this.nesting = Math.min(MOST_NESTING, limits.get(Limit.NESTING) - 1);
        this.fields = new FieldDescriptor[selection.width()];
        for (int slot = 0; slot < selection.fields().size(); slot++) {
            fields[slot] = field(type, selection.fields().get(slot).name());
        }
    }

    /** Bytes as a reject line shows them: in Base64, from which a message can be restored. */
    static String shown(byte[] payload) {
        return Base64.getEncoder().encodeToString(payload);
    }

    static String excerpt(byte[] payload) {
        return payload.length <= SHOWN_BYTES ? shown(payload) : shown(Arrays.copyOf(payload, SHOWN_BYTES)) + "...";
    }

    @Override
    public void decode(byte[] payload, long offset, RecordSink records) {
        Message message;
        try {
            CodedInputStream in = CodedInputStream.newInstance(payload);
            in.setRecursionLimit(nesting);
            message = DynamicMessage.parseFrom(type, in);
            in.checkLastTagWas(0);
            MessageValues.check(message);
        } catch (IOException e) {
            records.malformed(part, offset, shown(payload), notOfType(firstSentence(e)));
            return;
        } catch (ValueException e) {
            records.malformed(part, offset, shown(payload), notOfType(e.problem()));
            return;
        }
        RowBuilder row = records.begin(part, offset);
        for (FieldDescriptor field : fields) {
            if (field == null) {
                row.addMissing();
            } else {
                row.addValue(MessageValues.of(message, field));
            }
        }
        records.commit(() -> shown(payload));
    }

    private String notOfType(String why) {
        return "it is not a Protobuf " + type.getName() + ": " + why;
    }

    private static String firstSentence(IOException failure) {
        String sentence = String.valueOf(failure.getMessage()).replaceFirst("(?s)\\.(\\s.*)?$", "");
        return sentence.isEmpty() ? sentence : Character.toLowerCase(sentence.charAt(0)) + sentence.substring(1);
    }

    private static @Nullable FieldDescriptor field(Descriptor type, String name) {
        FieldDescriptor exact = type.findFieldByName(name);
        return exact != null
                ? exact
                : type.getFields().stream()
                        .filter(field -> Spelling.fold(field.getName()).equals(Spelling.fold(name)))
                        .findFirst()
                        .orElse(null);
    }
}
