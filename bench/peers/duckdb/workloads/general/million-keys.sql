-- As in ../asof.sql.
SET preserve_insertion_order = false;
SET asof_loop_join_threshold = 0;

COPY (
  WITH t AS (FROM read_json('${data}/temperature-million.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', temperature: 'DOUBLE', ts: 'BIGINT'})),
  h AS (FROM read_json('${data}/humidity-million.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', humidity: 'DOUBLE', ts: 'BIGINT'}))
  SELECT t.device_id, t.ts, temperature, humidity
  FROM t ASOF LEFT JOIN h ON t.device_id = h.device_id AND t.ts >= h.ts
) TO '${output}' (FORMAT json);
