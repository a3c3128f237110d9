-- Gives no rows: one sensor is device A and the other device B.
CREATE STREAM stream1 () WITH (DATASOURCE="stream1.jsonl", TIMESTAMP="ts");
CREATE STREAM stream2 () WITH (DATASOURCE="stream2.jsonl", TIMESTAMP="ts");

SELECT temperature, humidity
FROM stream1 INNER JOIN stream2 ON stream1.device_id = stream2.device_id
GROUP BY TumblingWindow(ms, 500);
