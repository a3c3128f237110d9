-- A step that goes by time sets late records aside, even in an outer join. Other steps take them.
SELECT a.id, b.id FROM hasty_a a FULL JOIN hasty_b b ON $ON WITHIN 10ms
-- DuckDB
SELECT a.id, b.id FROM (FROM hasty_a WHERE NOT late) a FULL JOIN (FROM hasty_b WHERE NOT late) b
ON $ON AND abs(a.ts - b.ts) <= 10

SELECT a.id, b.id, c.id FROM hasty_a a FULL JOIN hasty_b b ON $ON LEFT JOIN tc c ON c.id = a.id

-- Lateness is decided before any filter, and the mark travels through a table join.
SELECT window_end() AS w, count(*), count(p.y) FROM (
  SELECT a.ts AS ts, c.id AS y FROM (SELECT * FROM hasty_a WHERE id % 3 <> 0) a LEFT JOIN tc c ON a.k = c.k
) p GROUP BY TumblingWindow(ms, 20)
-- DuckDB
SELECT (a.ts // 20 + 1) * 20, count(*), count(c.id) FROM hasty_a a LEFT JOIN tc c ON a.k = c.k
WHERE a.id % 3 <> 0 AND NOT late GROUP BY 1

SELECT a.id, b.id FROM hasty_a a ASOF LEFT JOIN hasty_b b ON a.ts <= b.ts
-- DuckDB
SELECT a.id, b.id FROM (FROM hasty_a WHERE NOT late) a
ASOF LEFT JOIN (SELECT ts, min(id) AS id FROM hasty_b WHERE NOT late GROUP BY ts) b ON a.ts <= b.ts
