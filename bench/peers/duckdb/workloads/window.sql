SET preserve_insertion_order = false;

COPY (
  WITH t AS (FROM read_json('${data}/temperature.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', temperature: 'DOUBLE', ts: 'BIGINT'})),
  h AS (FROM read_json('${data}/humidity.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', humidity: 'DOUBLE', ts: 'BIGINT'}))
  SELECT t.device_id, temperature, humidity
  FROM t JOIN h ON t.device_id = h.device_id AND t.ts // 1000 = h.ts // 1000
) TO '${output}' (FORMAT json);
