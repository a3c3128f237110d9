-- Every temperature, with the closest of its device's humidities within a second.
CREATE STREAM t () WITH (TYPE="file", DATASOURCE="${data}/temperature.jsonl", TIMESTAMP="ts", WATERMARK="0s");
CREATE STREAM h () WITH (TYPE="file", DATASOURCE="${data}/humidity.jsonl", TIMESTAMP="ts", WATERMARK="0s");

SELECT t.device_id, t.ts, temperature, humidity
FROM t NEAREST LEFT JOIN h ON t.device_id = h.device_id WITHIN 1s;
