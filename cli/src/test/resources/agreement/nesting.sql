-- A filter means one thing below an outer join, and another above it.
SELECT a.id, b.id FROM (SELECT * FROM a WHERE v > 0) a $TYPE JOIN (SELECT * FROM b WHERE j <> 1) b
ON a.k = b.k AND abs(a.ts - b.ts) <= 15ms WHERE b.v IS NULL OR a.v > 3

SELECT a.id, b.id FROM a $TYPE JOIN b ON a.k = b.k WHERE a.v > 2 AND coalesce(b.v, 9) > 4

-- A subquery's constant is null where an outer join finds no row.
SELECT a.id, a.one, b.id, b.filled FROM (SELECT id, k, 1 AS one FROM a) a
$TYPE JOIN (SELECT id, k, coalesce(v, 99) AS filled FROM b) b ON a.k = b.k

CREATE VIEW renamed AS SELECT id AS n, k + 1 AS next_key, ts AS moment FROM a WHERE tag <> 'blue';
CREATE VIEW again AS SELECT * FROM renamed WHERE n % 5 <> 0;
SELECT x.n, b.id FROM again x $TYPE JOIN b ON x.next_key = b.k AND b.ts BETWEEN x.moment AND x.moment + 20ms

-- Two queries read different columns of one view.
CREATE VIEW pairs AS SELECT a.id AS x, b.id AS y, a.v AS av, b.v AS bv FROM a FULL JOIN b ON $ON;
SELECT x AS n, av AS m FROM pairs WHERE bv > 3 UNION ALL SELECT bv AS m, y AS n FROM pairs WHERE av IS NULL

SELECT u.id, u.k, u.v FROM (SELECT id, k FROM a UNION ALL SELECT v, id FROM b) u WHERE u.k IS NULL OR u.k > 3

-- A join to the right of a join, and a bound on the time of an inner join's right side.
SELECT a.id, p.x, p.y FROM a $TYPE JOIN (
  SELECT b.id AS x, c.id AS y, b.k AS k, c.ts AS moment FROM b JOIN c ON b.k = c.k AND abs(b.ts - c.ts) <= 20ms
) p ON a.k = p.k AND p.moment BETWEEN a.ts AND a.ts + 6ms

CREATE VIEW pairs AS SELECT a.id AS x, b.id AS y, a.ts AS first_time, b.ts AS second_time, a.k AS k
FROM a LEFT JOIN b ON a.k = b.k AND b.ts BETWEEN a.ts AND a.ts + 25ms;
SELECT p.x, p.y, q.x, q.y FROM pairs p $SIDE JOIN pairs q ON p.k = q.k AND abs(p.second_time - q.first_time) <= 2ms

SELECT a.id, totals.n, totals.total FROM a
$TYPE JOIN (SELECT k, count(*) AS n, sum(v) AS total FROM b GROUP BY k HAVING count(*) > 3) totals ON a.k = totals.k

SELECT a.id, best.id FROM a $TYPE JOIN (SELECT * FROM b ORDER BY v DESC, id LIMIT 7) best ON a.k = best.k

SELECT best.id, best.v FROM (SELECT * FROM b ORDER BY v DESC, id LIMIT 20) best WHERE best.j = 1

SELECT a.id, kinds.j FROM a LEFT JOIN (SELECT DISTINCT k, j FROM b) kinds ON a.k = kinds.k

-- Columns that nobody reads still tell distinct rows apart.
SELECT kinds.k, 1 AS one FROM (SELECT DISTINCT k, j FROM b) kinds

SELECT a.id, b.id FROM DEDUPLICATE((SELECT * FROM a WHERE k > 0 AND j >= 0) KEY (k, j)) a
FULL JOIN b ON a.k = b.k WITHIN 10ms
-- DuckDB
SELECT a.id, b.id FROM (SELECT * FROM a WHERE k > 0 AND j >= 0 QUALIFY id = min(id) OVER (PARTITION BY k, j)) a
FULL JOIN b ON a.k = b.k AND abs(a.ts - b.ts) <= 10

-- in order
SELECT id, side FROM (SELECT id, ts, 1 AS side FROM a UNION ALL SELECT id, ts, 2 AS side FROM b ORDER BY ts) m
-- DuckDB
SELECT id, side FROM (SELECT id, ts, 1 AS side FROM a UNION ALL SELECT id, ts, 2 AS side FROM b) ORDER BY ts, side, id

-- One file is both the stream and the table.
CREATE TABLE totals AS SELECT k, sum(v) AS total FROM a GROUP BY k;
SELECT a.id, t.total FROM a $TYPE JOIN totals t ON a.k = t.k AND a.v * 4 > t.total
-- DuckDB
SELECT a.id, t.total FROM a $TYPE JOIN (SELECT k, sum(v) AS total FROM a GROUP BY k) t ON a.k = t.k AND a.v * 4 > t.total

-- A shifted time is no longer the event time, but a bound on it still holds.
SELECT a.id, b.id FROM (SELECT id, k, ts + 10ms AS due FROM a) a
$SIDE JOIN (SELECT id, k, ts + 0ms AS seen FROM a) b ON a.k = b.k AND a.due >= b.seen

-- Both sides of an equality are earlier inputs, so it is no key of this join.
SELECT a.id, b.id, c.id FROM a LEFT JOIN b ON a.k = b.k AND abs(a.ts - b.ts) <= 5ms
$TYPE JOIN c ON a.j = b.j AND c.k = coalesce(b.k, a.k) AND a.v + b.v > c.v

-- The two bounds are on different earlier inputs.
SELECT a.id, b.id, c.id FROM a JOIN b ON a.k = b.k AND b.ts BETWEEN a.ts AND a.ts + 10ms
$TYPE JOIN c ON c.j = a.j AND c.ts BETWEEN a.ts AND b.ts

SELECT a.id, p.x, p.y FROM ta a $TYPE JOIN (
  SELECT b.id AS x, c.id AS y, coalesce(b.k, c.k) AS k FROM b FULL JOIN c ON b.k = c.k AND b.ts = c.ts
) p ON a.k = p.k AND a.j = 0

SELECT s.k, s.id, s.v FROM (SELECT * EXCEPT (tag) REPLACE (v * 2 AS v) FROM a) s WHERE s.v > 10
-- DuckDB
SELECT k, id, v * 2 FROM a WHERE v * 2 > 10
