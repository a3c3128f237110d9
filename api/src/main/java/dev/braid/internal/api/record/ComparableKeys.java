package dev.braid.internal.api.record;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.ResolvableSerializer;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Makes the JSON of two keys the same just when they are equal: it names each object's class, and sorts sets. */
final class ComparableKeys extends SimpleModule {
    private static final long serialVersionUID = 1;

    ComparableKeys() {
        addSerializer(Set.class, new Sorted());
        setSerializerModifier(new Naming());
    }

    private static final class Naming extends BeanSerializerModifier {
        private static final long serialVersionUID = 1;

        @Override
        public JsonSerializer<?> modifySerializer(
                SerializationConfig config, BeanDescription bean, JsonSerializer<?> usual) {
            return usual instanceof BeanSerializerBase fields ? new Named(fields) : usual;
        }
    }

    private static final class Named extends JsonSerializer<Object> implements ResolvableSerializer {
        private final BeanSerializerBase fields;

        Named(BeanSerializerBase fields) {
            this.fields = fields;
        }

        @Override
        public void resolve(SerializerProvider provider) throws JsonMappingException {
            fields.resolve(provider);
        }

        @Override
        public void serialize(Object object, JsonGenerator out, SerializerProvider provider) throws IOException {
            out.writeStartObject();
            out.writeFieldName(object.getClass().getName());
            fields.serialize(object, out, provider);
            out.writeEndObject();
        }
    }

    private static final class Sorted extends JsonSerializer<Object> {
        @Override
        public void serialize(Object set, JsonGenerator out, SerializerProvider provider) throws IOException {
            List<String> elements = new ArrayList<>();
            for (Object element : (Set<?>) set) {
                StringWriter json = new StringWriter();
                try (JsonGenerator alone = out.getCodec().getFactory().createGenerator(json)) {
                    provider.defaultSerializeValue(element, alone);
                }
                elements.add(json.toString());
            }
            Collections.sort(elements);
            out.writeRawValue(elements.toString());
        }
    }
}
