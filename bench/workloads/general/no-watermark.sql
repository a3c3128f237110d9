-- The interval join, not told that its inputs are in order.
CREATE STREAM t () WITH (TYPE="file", DATASOURCE="${data}/temperature.jsonl", TIMESTAMP="ts");
CREATE STREAM h () WITH (TYPE="file", DATASOURCE="${data}/humidity.jsonl", TIMESTAMP="ts");

SELECT t.device_id, t.ts, temperature, humidity
FROM t LEFT JOIN h ON t.device_id = h.device_id WITHIN 10ms;
