-- The interval join, on ids outside ASCII that one side escapes, and with a note that has both kinds of text.
CREATE STREAM t () WITH (TYPE="file", DATASOURCE="${data}/temperature-escaped.jsonl", TIMESTAMP="ts", WATERMARK="0s");
CREATE STREAM h () WITH (TYPE="file", DATASOURCE="${data}/humidity-escaped.jsonl", TIMESTAMP="ts", WATERMARK="0s");

SELECT t.device_id, t.ts, temperature, humidity, t.note
FROM t LEFT JOIN h ON t.device_id = h.device_id WITHIN 10ms;
