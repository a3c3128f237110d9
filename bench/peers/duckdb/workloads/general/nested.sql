-- Hashed on buckets of time, as in ../interval.sql.
SET preserve_insertion_order = false;

COPY (
  WITH t AS (FROM read_json('${data}/temperature-nested.jsonl', format = 'newline_delimited',
    columns = {device: 'STRUCT(id VARCHAR)', data: 'STRUCT("values" STRUCT(temperature DOUBLE))', ts: 'BIGINT'})),
  h AS (FROM read_json('${data}/humidity-nested.jsonl', format = 'newline_delimited',
    columns = {device: 'STRUCT(id VARCHAR)', data: 'STRUCT("values" STRUCT(humidity DOUBLE))', ts: 'BIGINT'})),
  reach AS (SELECT device.id AS device_id, data.values.humidity AS humidity, ts,
    unnest(generate_series((ts - 10) // 1000, (ts + 10) // 1000)) AS bucket FROM h)
  SELECT t.device.id AS device_id, t.ts, t.data.values.temperature AS temperature, humidity
  FROM t LEFT JOIN reach
    ON t.device.id = reach.device_id AND t.ts // 1000 = reach.bucket
    AND reach.ts BETWEEN t.ts - 10 AND t.ts + 10
) TO '${output}' (FORMAT json);
