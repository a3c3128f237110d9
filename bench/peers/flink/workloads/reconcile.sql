-- Every row is given time zero. Their one window fires when the files end, so each reference is
-- written once instead of being updated row by row.
CREATE TABLE ledger (
  `ref` STRING, amount DECIMAL(18,2), currency STRING, memo STRING,
  event_time AS TO_TIMESTAMP_LTZ(CHAR_LENGTH(`ref`) * 0, 3),
  WATERMARK FOR event_time AS event_time - INTERVAL '0.001' SECOND
) WITH ('connector' = 'filesystem', 'path' = '${data}/ledger.csv', 'format' = 'csv',
  'csv.ignore-parse-errors' = 'true');

CREATE TABLE bank (
  `ref` STRING, amount DECIMAL(18,2), currency STRING, memo STRING,
  event_time AS TO_TIMESTAMP_LTZ(CHAR_LENGTH(`ref`) * 0, 3),
  WATERMARK FOR event_time AS event_time - INTERVAL '0.001' SECOND
) WITH ('connector' = 'filesystem', 'path' = '${data}/bank.csv', 'format' = 'csv',
  'csv.ignore-parse-errors' = 'true');

-- Flink has no option for a CSV header. Ignoring parse errors gives it a null amount, dropped here.
CREATE VIEW entries AS
SELECT `ref`, amount AS in_ledger, CAST(NULL AS DECIMAL(18,2)) AS in_bank, event_time
FROM ledger WHERE amount IS NOT NULL
UNION ALL
SELECT `ref`, CAST(NULL AS DECIMAL(18,2)), amount, event_time
FROM bank WHERE amount IS NOT NULL;

CREATE TABLE answer WITH ('connector' = 'lines', 'path' = '${output}', 'format' = 'json') AS
SELECT `ref`, COUNT(in_ledger) AS ledger_count, COUNT(in_bank) AS bank_count,
  FIRST_VALUE(in_ledger) AS ledger_amount, FIRST_VALUE(in_bank) AS bank_amount
FROM entries GROUP BY `ref`, TUMBLE(event_time, INTERVAL '1' DAY);
