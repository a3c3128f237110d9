SELECT window_end() AS w, a.id, b.id FROM a $TYPE JOIN b ON $ON GROUP BY TumblingWindow(ms, 25)
-- DuckDB
SELECT coalesce(a.w, b.w), a.id, b.id FROM windows(a, 25, 25) a $TYPE JOIN windows(b, 25, 25) b ON a.w = b.w AND $ON

SELECT window_end() AS w, a.j, count(*), sum(b.v) FROM a $TYPE JOIN b ON $ON
WHERE a.v IS NULL OR a.v > 0 GROUP BY HoppingWindow(ms, 50, 20), a.j
-- DuckDB
SELECT coalesce(a.w, b.w), a.j, count(*), sum(b.v) FROM windows(a, 50, 20) a
$TYPE JOIN windows(b, 50, 20) b ON a.w = b.w AND $ON WHERE a.v IS NULL OR a.v > 0 GROUP BY ALL

SELECT a.id, b.id FROM a CROSS JOIN b GROUP BY HoppingWindow(ms, 10, 5)
-- DuckDB
SELECT a.id, b.id FROM windows(a, 10, 5) a JOIN windows(b, 10, 5) b USING (w)

SELECT window_start() AS s, window_end() AS w, k, count(*), avg(v), max(tag) FROM a
GROUP BY HoppingWindow(ms, 45, 10), k HAVING count(*) > 1
-- DuckDB
SELECT w - 45, w, k, count(*), avg(v), max(tag) FROM windows(a, 45, 10) GROUP BY w, k HAVING count(*) > 1

-- in order
SELECT window_end() AS w, id FROM a GROUP BY HoppingWindow(ms, 40, 20) ORDER BY v DESC, id LIMIT 3
-- DuckDB
SELECT w, id FROM windows(a, 40, 20) QUALIFY row_number() OVER (PARTITION BY w ORDER BY v DESC, id) <= 3
ORDER BY w, v DESC, id

SELECT DISTINCT j, tag FROM a GROUP BY TumblingWindow(ms, 50)
-- DuckDB
SELECT j, tag FROM (SELECT DISTINCT w, j, tag FROM windows(a, 50, 50))

-- WITHIN keeps a join an interval join, whose rows the window then groups.
SELECT window_end() AS w, count(*), count(b.id) FROM a $TYPE JOIN b ON a.k = b.k WITHIN 15ms
GROUP BY TumblingWindow(ms, 20)
-- DuckDB
SELECT (coalesce(a.ts, b.ts) // 20 + 1) * 20, count(*), count(b.id) FROM a
$TYPE JOIN b ON a.k = b.k AND abs(a.ts - b.ts) <= 15 GROUP BY 1

-- A table's unmatched rows come with each window.
SELECT window_end() AS w, a.id, b.id FROM a FULL JOIN tb b ON a.k = b.k GROUP BY TumblingWindow(ms, 50)
-- DuckDB
SELECT coalesce(a.w, b.w), a.id, b.id FROM windows(a, 50, 50) a
FULL JOIN (SELECT * FROM tb CROSS JOIN (SELECT DISTINCT w FROM windows('a', 50, 50))) b ON a.w = b.w AND a.k = b.k

-- An aggregate's time is its window's last instant, so it falls in the wider window that ends with it.
SELECT window_end() AS w, max(n), sum(n) FROM (SELECT count(*) AS n FROM a GROUP BY TumblingWindow(ms, 10)) counts
GROUP BY TumblingWindow(ms, 50)
-- DuckDB
SELECT ((w - 1) // 50 + 1) * 50, max(n), sum(n) FROM (SELECT w, count(*) AS n FROM windows(a, 10, 10) GROUP BY w)
GROUP BY 1

CREATE VIEW x AS SELECT j, sum(v) AS total FROM a GROUP BY TumblingWindow(ms, 20), j;
CREATE VIEW y AS SELECT j, sum(v) AS total FROM b GROUP BY TumblingWindow(ms, 20), j;
SELECT x.j, y.j, x.total, y.total FROM x $TYPE JOIN y ON x.j = y.j WITHIN 0ms
-- DuckDB
SELECT x.j, y.j, x.total, y.total FROM (SELECT w, j, sum(v) AS total FROM windows(a, 20, 20) GROUP BY ALL) x
$TYPE JOIN (SELECT w, j, sum(v) AS total FROM windows(b, 20, 20) GROUP BY ALL) y ON x.j = y.j AND x.w = y.w

SELECT window_end() AS w, count(*), sum(v) FROM (SELECT * FROM a UNION ALL SELECT * FROM b WHERE j = 1) m
GROUP BY TumblingWindow(ms, 30)
-- DuckDB
SELECT (ts // 30 + 1) * 30, count(*), sum(v) FROM (SELECT * FROM a UNION ALL SELECT * FROM b WHERE j = 1) GROUP BY 1
