SET preserve_insertion_order = true;

COPY (
  WITH t AS (FROM read_json('${data}/temperature.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', temperature: 'DOUBLE', ts: 'BIGINT'})),
  h AS (FROM read_json('${data}/humidity.jsonl', format = 'newline_delimited',
    columns = {device_id: 'VARCHAR', humidity: 'DOUBLE', ts: 'BIGINT'}))
  SELECT * FROM (FROM t UNION ALL BY NAME FROM h) ORDER BY ts
) TO '${output}' (FORMAT json);
