-- Every order, with its customer if it has one.
CREATE STREAM orders () WITH (DATASOURCE="orders.csv");
CREATE TABLE customers () WITH (DATASOURCE="customers.csv");

SELECT * FROM orders LEFT OUTER JOIN customers ON orders.AccountID = customers.AccountID;
