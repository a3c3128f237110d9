-- Every record of both sensors. Each keeps its own order, and neither waits for the other.
CREATE STREAM stream1 () WITH (DATASOURCE="stream1.jsonl", TIMESTAMP="ts");
CREATE STREAM stream2 () WITH (DATASOURCE="stream2.jsonl", TIMESTAMP="ts");

SELECT * FROM stream1 UNION ALL SELECT * FROM stream2;
