SELECT k, count(*), count(v), sum(v), min(v), max(tag), avg(v) FROM a GROUP BY k

SELECT count(*), sum(v), min(v), avg(v) FROM a WHERE v > 100

SELECT j, count(DISTINCT v), sum(DISTINCT v) FROM a GROUP BY j

SELECT k % 3 AS bucket, lower(tag) AS colour, sum(v * 2) - count(*) AS score FROM a GROUP BY bucket, 2

SELECT j, tag FROM a GROUP BY j, tag HAVING sum(v) > 10 AND min(id) < 40

SELECT a.j, b.tag, count(*), count(a.id), count(b.id), sum(a.v + b.v) FROM a
$TYPE JOIN b ON $ON AND abs(a.ts - b.ts) <= 12ms GROUP BY a.j, b.tag

SELECT sizes.n, count(*) FROM (SELECT k, j, count(*) AS n FROM a GROUP BY k, j) sizes WHERE sizes.n > 1 GROUP BY sizes.n

SELECT sum(CASE WHEN v > 5 THEN 1 WHEN v IS NULL THEN 100 ELSE 0 END), count(CASE j WHEN 1 THEN tag END) FROM a

SELECT id, v NOT IN (1, 2, k), NOT (v > 3 AND j = 1), v BETWEEN j AND k OR tag LIKE '_ed', tag || '!' FROM a

SELECT DISTINCT a.j, b.tag FROM a FULL JOIN b ON $ON

SELECT DISTINCT j, count(*) AS n FROM a GROUP BY j, k

-- in order
SELECT id, v FROM a ORDER BY tag DESC, v NULLS FIRST, id DESC

-- in order
SELECT DISTINCT j, tag FROM a ORDER BY j DESC, tag LIMIT 9

-- in order
SELECT k, sum(v) AS total FROM a GROUP BY k HAVING count(*) > 1 ORDER BY count(*) DESC, total, 1 LIMIT 5

-- in order
SELECT a.id, b.id FROM a FULL JOIN b ON $ON ORDER BY a.v - b.v DESC, a.id, b.id LIMIT 60

-- in order
SELECT id, v FROM a UNION ALL SELECT v, id FROM b ORDER BY v DESC, id LIMIT 25

-- in order
SELECT id, v FROM a WHERE j = 1 LIMIT 6
-- DuckDB
SELECT id, v FROM a WHERE j = 1 ORDER BY id LIMIT 6
