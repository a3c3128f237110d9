-- Each order that has a customer.
CREATE STREAM orders () WITH (DATASOURCE="orders.csv");
CREATE TABLE customers () WITH (DATASOURCE="customers.csv");

SELECT * FROM orders INNER JOIN customers ON orders.AccountID = customers.AccountID;
