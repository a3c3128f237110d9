-- The interval join, from topic to topic.
CREATE STREAM t () WITH (TYPE="kafka", BROKERS="${brokers}", TOPIC="temperature", START="earliest", WATERMARK="0s");
CREATE STREAM h () WITH (TYPE="kafka", BROKERS="${brokers}", TOPIC="humidity", START="earliest", WATERMARK="0s");
CREATE SINK out WITH (TYPE="kafka", BROKERS="${brokers}", TOPIC="${out}", KEY="{{.device_id}}");

INSERT INTO out SELECT t.device_id, t.ts, temperature, humidity
FROM t LEFT JOIN h ON t.device_id = h.device_id WITHIN 10ms;
