-- A device has so few readings that buckets of time, as in ../interval.sql, would only add work.
SET preserve_insertion_order = false;

COPY (
  WITH t AS (FROM read_json('${data}/temperature-slow.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', temperature: 'DOUBLE', ts: 'BIGINT'})),
  h AS (FROM read_json('${data}/humidity-slow.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', humidity: 'DOUBLE', ts: 'BIGINT'}))
  SELECT t.device_id, t.ts, temperature, humidity
  FROM t LEFT JOIN h
    ON t.device_id = h.device_id AND h.ts BETWEEN t.ts - 3600000 AND t.ts + 3600000
) TO '${output}' (FORMAT json);
