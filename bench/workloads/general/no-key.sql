-- Every temperature, with the humidities that any device measured within 10 ms.
CREATE STREAM t () WITH (TYPE="file", DATASOURCE="${data}/temperature-sparse.jsonl", TIMESTAMP="ts", WATERMARK="0s");
CREATE STREAM h () WITH (TYPE="file", DATASOURCE="${data}/humidity-sparse.jsonl", TIMESTAMP="ts", WATERMARK="0s");

SELECT t.device_id, t.ts, temperature, humidity
FROM t LEFT JOIN h WITHIN 10ms;
