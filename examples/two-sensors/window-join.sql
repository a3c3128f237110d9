-- Pairs a temperature with a humidity from up to 10 ms before it, in the same half second.
CREATE STREAM stream1 () WITH (DATASOURCE="stream1.jsonl", TIMESTAMP="ts");
CREATE STREAM stream2 () WITH (DATASOURCE="stream2.jsonl", TIMESTAMP="ts");

SELECT temperature, humidity
FROM stream1 INNER JOIN stream2 ON stream1.ts - stream2.ts BETWEEN 0 AND 10
GROUP BY TumblingWindow(ms, 500);
