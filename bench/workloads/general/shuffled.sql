-- The interval join, on readings in no order at all.
CREATE STREAM t () WITH (TYPE="file", DATASOURCE="${data}/temperature-shuffled.jsonl", TIMESTAMP="ts");
CREATE STREAM h () WITH (TYPE="file", DATASOURCE="${data}/humidity-shuffled.jsonl", TIMESTAMP="ts");

SELECT t.device_id, t.ts, temperature, humidity
FROM t LEFT JOIN h ON t.device_id = h.device_id WITHIN 10ms;
