CREATE TABLE t (
  device_id STRING, temperature DOUBLE, ts BIGINT,
  event_time AS TO_TIMESTAMP_LTZ(ts, 3),
  WATERMARK FOR event_time AS event_time - INTERVAL '0.001' SECOND
) WITH ('connector' = 'filesystem', 'path' = '${data}/temperature.jsonl', 'format' = 'json');

CREATE TABLE h (
  device_id STRING, humidity DOUBLE, ts BIGINT,
  event_time AS TO_TIMESTAMP_LTZ(ts, 3),
  WATERMARK FOR event_time AS event_time - INTERVAL '0.001' SECOND
) WITH ('connector' = 'filesystem', 'path' = '${data}/humidity.jsonl', 'format' = 'json');

CREATE TABLE answer WITH ('connector' = 'lines', 'path' = '${output}', 'format' = 'json') AS
SELECT t.device_id, t.ts, temperature, humidity
FROM t LEFT JOIN h
  ON t.device_id = h.device_id
  AND h.event_time BETWEEN t.event_time - INTERVAL '0.010' SECOND AND t.event_time + INTERVAL '0.010' SECOND;
