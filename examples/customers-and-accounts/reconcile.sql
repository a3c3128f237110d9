-- One row for each key that either file has.
SELECT * FROM RECONCILE(
  'customers.csv' AS customers KEY (CustomerRef),
  'accounts.csv' AS accounts KEY (AccountID)
);
