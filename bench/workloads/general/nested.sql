-- The interval join, with its key and values inside objects.
CREATE STREAM t () WITH (TYPE="file", DATASOURCE="${data}/temperature-nested.jsonl", TIMESTAMP="ts", WATERMARK="0s");
CREATE STREAM h () WITH (TYPE="file", DATASOURCE="${data}/humidity-nested.jsonl", TIMESTAMP="ts", WATERMARK="0s");

SELECT t.device.id AS device_id, t.ts, t.data.values.temperature AS temperature, h.data.values.humidity AS humidity
FROM t LEFT JOIN h ON t.device.id = h.device.id WITHIN 10ms;
