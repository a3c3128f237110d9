-- Every customer, with their orders if they have any.
CREATE STREAM orders () WITH (DATASOURCE="orders.csv");
CREATE TABLE customers () WITH (DATASOURCE="customers.csv");

SELECT * FROM orders RIGHT OUTER JOIN customers ON orders.AccountID = customers.AccountID;
