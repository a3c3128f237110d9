CREATE TABLE orders (order_id BIGINT, account_id BIGINT, item STRING)
WITH ('connector' = 'filesystem', 'path' = '${data}/orders.jsonl', 'format' = 'json');

-- Flink has no option for a CSV header. Ignoring parse errors gives it a null key, which joins nothing.
CREATE TABLE customers (account_id BIGINT, name STRING, address STRING)
WITH ('connector' = 'filesystem', 'path' = '${data}/customers.csv', 'format' = 'csv',
  'csv.ignore-parse-errors' = 'true');

-- An order read before its customer is written, taken back and written again, so this is a changelog.
CREATE TABLE answer WITH ('connector' = 'lines', 'path' = '${output}', 'format' = 'debezium-json') AS
SELECT order_id, item, name, address
FROM orders LEFT JOIN customers ON orders.account_id = customers.account_id;
