-- Orders with no customer, and customers with no order.
CREATE STREAM orders () WITH (DATASOURCE="orders.csv");
CREATE TABLE customers () WITH (DATASOURCE="customers.csv");

SELECT * FROM orders FULL OUTER JOIN customers ON orders.AccountID = customers.AccountID
WHERE orders.AccountID IS NULL OR customers.AccountID IS NULL;
