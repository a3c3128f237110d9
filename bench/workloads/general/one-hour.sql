-- The interval join with a bound of an hour, in which each side has a quarter of a million readings.
CREATE STREAM t () WITH (TYPE="file", DATASOURCE="${data}/temperature-slow.jsonl", TIMESTAMP="ts", WATERMARK="0s");
CREATE STREAM h () WITH (TYPE="file", DATASOURCE="${data}/humidity-slow.jsonl", TIMESTAMP="ts", WATERMARK="0s");

SELECT t.device_id, t.ts, temperature, humidity
FROM t LEFT JOIN h ON t.device_id = h.device_id WITHIN 1h;
