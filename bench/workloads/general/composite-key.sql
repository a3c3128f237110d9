-- The interval join, on a key of a text and a number.
CREATE STREAM t () WITH (TYPE="file", DATASOURCE="${data}/temperature-sites.jsonl", TIMESTAMP="ts", WATERMARK="0s");
CREATE STREAM h () WITH (TYPE="file", DATASOURCE="${data}/humidity-sites.jsonl", TIMESTAMP="ts", WATERMARK="0s");

SELECT t.site, t.unit, t.ts, temperature, humidity
FROM t LEFT JOIN h ON t.site = h.site AND t.unit = h.unit WITHIN 10ms;
