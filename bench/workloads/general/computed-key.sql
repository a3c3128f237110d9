-- The interval join, when one side's ids have to be tidied first.
CREATE STREAM t () WITH (TYPE="file", DATASOURCE="${data}/temperature.jsonl", TIMESTAMP="ts", WATERMARK="0s");
CREATE STREAM h () WITH (TYPE="file", DATASOURCE="${data}/humidity-untidy.jsonl", TIMESTAMP="ts", WATERMARK="0s");

SELECT t.device_id, t.ts, temperature, humidity
FROM t LEFT JOIN h ON t.device_id = lower(trim(h.device_id)) WITHIN 10ms;
