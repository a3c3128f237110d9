package dev.braid.internal.bench.kafka;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * How fast any engine could be with the topologies' joiner: a thread for each partition calls it for each temperature and
 * whichever humidity came last. Nothing is matched or kept, so its rows are wrong, and are not compared.
 */
public final class BareJoiner {
    private BareJoiner() {}

    /** Takes the job, which it ignores, the broker and the topic to write. It runs until it is ended. */
    public static void main(String[] arguments) {
        KafkaProducer<byte[], byte[]> producer = BareCopy.producer(arguments[1]);
        for (int number = 0; number < Topics.PARTITIONS; number++) {
            int partition = number;
            new Thread(() -> pair(partition, arguments[1], arguments[2], producer)).start();
        }
    }

    private static void pair(int partition, String broker, String topic, KafkaProducer<byte[], byte[]> producer) {
        TopicPartition temperatures = new TopicPartition(Topics.TEMPERATURE, partition);
        TopicPartition humidities = new TopicPartition(Topics.HUMIDITY, partition);
        try (KafkaConsumer<byte[], byte[]> consumer = BareCopy.consumer(broker)) {
            consumer.assign(List.of(temperatures, humidities));
            byte[] humidity = null;
            while (true) {
                ConsumerRecords<byte[], byte[]> records = consumer.poll(Duration.ofSeconds(1));
                for (ConsumerRecord<byte[], byte[]> record : records.records(humidities)) {
                    humidity = record.value();
                }
                for (ConsumerRecord<byte[], byte[]> record : records.records(temperatures)) {
                    Future<?> unused = producer.send(new ProducerRecord<>(
                            topic, null, record.timestamp(), record.key(), Readings.joined(record.value(), humidity)));
                }
            }
        }
    }
}
