-- Hashed on buckets of time, as in ../interval.sql.
SET preserve_insertion_order = false;

COPY (
  WITH t AS (FROM read_json('${data}/temperature.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', temperature: 'DOUBLE', ts: 'BIGINT'})),
  h AS (FROM read_json('${data}/humidity.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', humidity: 'DOUBLE', ts: 'BIGINT'})),
  p AS (FROM read_json('${data}/pressure.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', pressure: 'DOUBLE', ts: 'BIGINT'})),
  h_reach AS (SELECT *, unnest(generate_series((ts - 10) // 1000, (ts + 10) // 1000)) AS bucket FROM h),
  p_reach AS (SELECT *, unnest(generate_series((ts - 10) // 1000, (ts + 10) // 1000)) AS bucket FROM p)
  SELECT t.device_id, t.ts, temperature, humidity, pressure
  FROM t
  LEFT JOIN h_reach
    ON t.device_id = h_reach.device_id AND t.ts // 1000 = h_reach.bucket
    AND h_reach.ts BETWEEN t.ts - 10 AND t.ts + 10
  LEFT JOIN p_reach
    ON t.device_id = p_reach.device_id AND t.ts // 1000 = p_reach.bucket
    AND p_reach.ts BETWEEN t.ts - 10 AND t.ts + 10
) TO '${output}' (FORMAT json);
