-- With MANY, a second address is no fault. What remains is the keys that one file lacks.
SELECT _key, Name, Address, _status FROM RECONCILE(
  'customers.csv' AS customers KEY (CustomerRef),
  'accounts.csv' AS accounts KEY (AccountID) MANY
)
WHERE _status <> 'matched';
