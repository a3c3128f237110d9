-- One row for each reference in either book, with its counts and first amounts.
CREATE STREAM ledger () WITH (TYPE="file", DATASOURCE="${data}/ledger.csv");
CREATE STREAM bank () WITH (TYPE="file", DATASOURCE="${data}/bank.csv");

SELECT _key AS ref, ledger_Count AS ledger_count, bank_Count AS bank_count,
       ledger.amount AS ledger_amount, bank.amount AS bank_amount
FROM RECONCILE(ledger KEY (ref), bank KEY (ref));
