-- The interval join, on readings that arrive up to five seconds after they were taken.
CREATE STREAM t () WITH (TYPE="file", DATASOURCE="${data}/temperature-delayed.jsonl", TIMESTAMP="ts", WATERMARK="5s");
CREATE STREAM h () WITH (TYPE="file", DATASOURCE="${data}/humidity-delayed.jsonl", TIMESTAMP="ts", WATERMARK="5s");

SELECT t.device_id, t.ts, temperature, humidity
FROM t LEFT JOIN h ON t.device_id = h.device_id WITHIN 10ms;
