-- The as-of join of a million devices, since that join has to keep a row for each.
CREATE STREAM t () WITH (TYPE="file", DATASOURCE="${data}/temperature-million.jsonl", TIMESTAMP="ts", WATERMARK="0s");
CREATE STREAM h () WITH (TYPE="file", DATASOURCE="${data}/humidity-million.jsonl", TIMESTAMP="ts", WATERMARK="0s");

SELECT t.device_id, t.ts, temperature, humidity
FROM t ASOF LEFT JOIN h ON t.device_id = h.device_id AND t.ts >= h.ts;
