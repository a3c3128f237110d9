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

CREATE TABLE answer WITH ('connector' = 'lines', 'path' = '${output}', 'format' = 'json',
  'json.encode.ignore-null-fields' = 'true') AS
SELECT device_id, temperature, humidity, ts
FROM (
  SELECT device_id, temperature, CAST(NULL AS DOUBLE) AS humidity, ts, event_time FROM t
  UNION ALL
  SELECT device_id, CAST(NULL AS DOUBLE), humidity, ts, event_time FROM h)
ORDER BY event_time;
