SET preserve_insertion_order = false;

COPY (
  WITH orders AS (FROM read_json('${data}/orders.jsonl', format = 'newline_delimited',
    columns = {order_id: 'BIGINT', account_id: 'BIGINT', item: 'VARCHAR'})),
  customers AS (FROM read_csv('${data}/customers.csv', header = true, auto_detect = false, quote = '"',
    columns = {account_id: 'BIGINT', name: 'VARCHAR', address: 'VARCHAR'}))
  SELECT order_id, item, name, address
  FROM orders LEFT JOIN customers USING (account_id)
) TO '${output}' (FORMAT json);
