-- Every temperature, with the humidity and the pressure that its device measured within 10 ms, if any.
CREATE STREAM t () WITH (TYPE="file", DATASOURCE="${data}/temperature.jsonl", TIMESTAMP="ts", WATERMARK="0s");
CREATE STREAM h () WITH (TYPE="file", DATASOURCE="${data}/humidity.jsonl", TIMESTAMP="ts", WATERMARK="0s");
CREATE STREAM p () WITH (TYPE="file", DATASOURCE="${data}/pressure.jsonl", TIMESTAMP="ts", WATERMARK="0s");

SELECT t.device_id, t.ts, temperature, humidity, pressure
FROM t
LEFT JOIN h ON t.device_id = h.device_id WITHIN 10ms
LEFT JOIN p ON t.device_id = p.device_id WITHIN 10ms;
