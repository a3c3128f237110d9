-- Pairs each temperature with the closest humidity, before or after it.
CREATE STREAM stream1 () WITH (DATASOURCE="stream1.jsonl", TIMESTAMP="ts");
CREATE STREAM stream2 () WITH (DATASOURCE="stream2.jsonl", TIMESTAMP="ts");

SELECT temperature, humidity
FROM stream1 NEAREST JOIN stream2 WITHIN 10ms;
