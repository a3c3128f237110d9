-- Hashed on buckets of time, as in ../interval.sql. The times are kept as text too, so that none is formatted again.
SET preserve_insertion_order = false;

COPY (
  WITH t AS (FROM read_json('${data}/temperature-iso.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', temperature: 'DOUBLE', ts: 'VARCHAR'})),
  h AS (FROM read_json('${data}/humidity-iso.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', humidity: 'DOUBLE', ts: 'VARCHAR'})),
  timed AS (SELECT *, epoch_ms(ts::TIMESTAMP) AS ms FROM t),
  reach AS (SELECT *, unnest(generate_series((ms - 10) // 1000, (ms + 10) // 1000)) AS bucket
    FROM (SELECT device_id, humidity, epoch_ms(ts::TIMESTAMP) AS ms FROM h))
  SELECT timed.device_id, ts, temperature, humidity
  FROM timed LEFT JOIN reach
    ON timed.device_id = reach.device_id AND timed.ms // 1000 = reach.bucket
    AND reach.ms BETWEEN timed.ms - 10 AND timed.ms + 10
) TO '${output}' (FORMAT json);
