-- Two sensor streams as one, in time order.
CREATE STREAM t () WITH (TYPE="file", DATASOURCE="${data}/temperature.jsonl", TIMESTAMP="ts", WATERMARK="0s");
CREATE STREAM h () WITH (TYPE="file", DATASOURCE="${data}/humidity.jsonl", TIMESTAMP="ts", WATERMARK="0s");

SELECT * FROM t UNION ALL SELECT * FROM h ORDER BY ts;
