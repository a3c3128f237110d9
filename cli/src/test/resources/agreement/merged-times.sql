-- A union keeps its event time, however each branch spells it.
CREATE VIEW merged AS SELECT id, k, ts FROM a WHERE v > 0 UNION ALL SELECT ts, k, id + 1000 AS id FROM c;
SELECT m.id, b.id FROM merged m $TYPE JOIN b ON m.k = b.k AND abs(m.ts - b.ts) <= 7ms WHERE coalesce(m.k, 0) <> 2

SELECT a.id, m.id, m.v FROM a $TYPE JOIN (SELECT * FROM b UNION ALL SELECT * FROM c) m
ON a.k = m.k AND m.ts BETWEEN a.ts - 9ms AND a.ts

SELECT a.id, m.id FROM a ASOF LEFT JOIN (SELECT id, ts FROM b UNION ALL SELECT id + 1000 AS id, ts FROM c) m
ON a.ts >= m.ts
-- DuckDB
SELECT a.id, m.id FROM a ASOF LEFT JOIN (
  SELECT ts, max(id) AS id FROM (SELECT id, ts FROM b UNION ALL SELECT id + 1000 AS id, ts FROM c) GROUP BY ts
) m ON a.ts >= m.ts
