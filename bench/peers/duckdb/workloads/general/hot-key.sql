-- Hashed on buckets of time, as in ../interval.sql, but short ones, so that the busy device has few readings in each.
SET preserve_insertion_order = false;

COPY (
  WITH t AS (FROM read_json('${data}/temperature-lopsided.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', temperature: 'DOUBLE', ts: 'BIGINT'})),
  h AS (FROM read_json('${data}/humidity-lopsided.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', humidity: 'DOUBLE', ts: 'BIGINT'})),
  reach AS (SELECT *, unnest(generate_series((ts - 10) // 100, (ts + 10) // 100)) AS bucket FROM h)
  SELECT t.device_id, t.ts, temperature, humidity
  FROM t LEFT JOIN reach
    ON t.device_id = reach.device_id AND t.ts // 100 = reach.bucket
    AND reach.ts BETWEEN t.ts - 10 AND t.ts + 10
) TO '${output}' (FORMAT json);
