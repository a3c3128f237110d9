package example.sensors;

import static example.sensors.Sensor.Type.PROXIMITY;
import static example.sensors.Sensor.Type.TEMPERATURE;
import static example.sensors.Sensor.Type.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.kafka.KafkaBroker;
import dev.braid.streams.Job;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class SensorsOnKafkaIT {
    private final KafkaBroker broker = KafkaBroker.shared();

    @Test
    void theExampleRunsOnABrokerAndGoesOnPastARecordThatIsNoSensor() {
        List.of(
                        "combined-sensors",
                        "temperature-sensors",
                        "proximity-sensors",
                        "temp-reading",
                        "proximity-reading",
                        "unknown-sensors")
                .forEach(topic -> broker.createTopic(topic, 2, Map.of()));
        broker.send(List.of(
                record("combined-sensors", sensor("a", TEMPERATURE, 21.5)),
                new ProducerRecord<>("combined-sensors", 0, null, new byte[] {-1}),
                record("combined-sensors", sensor("b", PROXIMITY, 10)),
                record("combined-sensors", sensor("c", UNKNOWN, 1)),
                record("temperature-sensors", sensor("d", TEMPERATURE, 19)),
                record("proximity-sensors", sensor("e", PROXIMITY, 2))));

        Job job = new Job(Sensors.topology(), Sensors.properties(broker.address()));
        try (job) {
            job.start();
            while (job.tally().sinks().stream().mapToLong(job.tally()::written).sum() < 5) {
                assertThat(job.await(Duration.ofMillis(20))).isEmpty();
            }
        }

        assertThat(read("temp-reading"))
                .containsExactlyInAnyOrder(sensor("a", TEMPERATURE, 21.5), sensor("d", TEMPERATURE, 19));
        assertThat(read("proximity-reading"))
                .containsExactlyInAnyOrder(sensor("b", PROXIMITY, 3.048), sensor("e", PROXIMITY, 2));
        assertThat(read("unknown-sensors")).containsExactly(sensor("c", UNKNOWN, 1));
        assertThat(job.tally().toString()).contains("\"combined-sensors\":{\"read\":4,\"malformed\":1}");
    }

    private static Sensor sensor(String id, Sensor.Type type, double reading) {
        return SensorsTest.sensor(id, type, reading);
    }

    private static ProducerRecord<byte[], byte[]> record(String topic, Sensor sensor) {
        return new ProducerRecord<>(topic, KafkaBroker.bytes(sensor.getId()), sensor.toByteArray());
    }

    /** Each record must have kept its key. */
    private List<Sensor> read(String topic) {
        return broker.read(topic).stream()
                .map(record -> {
                    Sensor sensor = new SensorSerde().deserializer().deserialize(topic, record.value());
                    assertThat(KafkaBroker.text(record.key())).isEqualTo(sensor.getId());
                    return sensor;
                })
                .toList();
    }
}
