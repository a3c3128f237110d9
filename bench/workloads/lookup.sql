-- Every order, with its customer if the table has one.
CREATE STREAM orders () WITH (TYPE="file", DATASOURCE="${data}/orders.jsonl");
CREATE TABLE customers () WITH (TYPE="file", DATASOURCE="${data}/customers.csv");

SELECT order_id, item, name, address
FROM orders LEFT JOIN customers USING (account_id);
