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
SELECT t.device_id, temperature, humidity
FROM (SELECT * FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(event_time), INTERVAL '1' SECOND))) t
JOIN (SELECT * FROM TABLE(TUMBLE(TABLE h, DESCRIPTOR(event_time), INTERVAL '1' SECOND))) h
  ON t.device_id = h.device_id AND t.window_start = h.window_start AND t.window_end = h.window_end;
