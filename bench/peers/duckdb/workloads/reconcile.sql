SET preserve_insertion_order = true;

COPY (
  WITH ledger AS (FROM read_csv('${data}/ledger.csv', header = true, auto_detect = false, quote = '"',
    columns = {ref: 'VARCHAR', amount: 'DECIMAL(18,2)', currency: 'VARCHAR', memo: 'VARCHAR'})),
  bank AS (FROM read_csv('${data}/bank.csv', header = true, auto_detect = false, quote = '"',
    columns = {ref: 'VARCHAR', amount: 'DECIMAL(18,2)', currency: 'VARCHAR', memo: 'VARCHAR'})),
  -- Rows are numbered because, with several threads, first() need not give the earliest in the file.
  entries AS (
    SELECT ref, amount AS in_ledger, NULL AS in_bank, row_number() OVER () AS line FROM ledger
    UNION ALL
    SELECT ref, NULL, amount, row_number() OVER () FROM bank)
  SELECT ref, count(in_ledger) AS ledger_count, count(in_bank) AS bank_count,
    arg_min(in_ledger, line) AS ledger_amount, arg_min(in_bank, line) AS bank_amount
  FROM entries GROUP BY ref
) TO '${output}' (FORMAT json);
