package example.sensors;

import com.google.protobuf.InvalidProtocolBufferException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serdes;

/** An ordinary Kafka serde. */
final class SensorSerde extends Serdes.WrapperSerde<Sensor> {
    SensorSerde() {
        super((topic, sensor) -> sensor.toByteArray(), (topic, bytes) -> parse(bytes));
    }

    private static Sensor parse(byte[] bytes) {
        try {
            return Sensor.parseFrom(bytes);
        } catch (InvalidProtocolBufferException e) {
            throw new SerializationException("it is not a Sensor", e);
        }
    }
}
