-- Hashed on buckets of time, as in ../interval.sql, but short ones, since there is no other key.
SET preserve_insertion_order = false;

COPY (
  WITH t AS (FROM read_json('${data}/temperature-sparse.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', temperature: 'DOUBLE', ts: 'BIGINT'})),
  h AS (FROM read_json('${data}/humidity-sparse.jsonl', format = 'newline_delimited',
    columns = {humidity: 'DOUBLE', ts: 'BIGINT'})),
  reach AS (SELECT humidity, ts, unnest(generate_series((ts - 10) // 100, (ts + 10) // 100)) AS bucket FROM h)
  SELECT t.device_id, t.ts, temperature, humidity
  FROM t LEFT JOIN reach
    ON t.ts // 100 = reach.bucket
    AND reach.ts BETWEEN t.ts - 10 AND t.ts + 10
) TO '${output}' (FORMAT json);
