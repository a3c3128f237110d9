SELECT a.id, b.id FROM a $TYPE JOIN b ON $ON

SELECT a.id, b.id FROM a $TYPE JOIN tb b ON $ON

SELECT a.id, b.id FROM ta a $TYPE JOIN b ON $ON

SELECT a.id, b.id FROM ta a $TYPE JOIN tb b ON $ON

SELECT a.id, b.id FROM a $TYPE JOIN b ON $ON AND b.ts BETWEEN a.ts - 10ms AND a.ts + 4ms

SELECT a.id, b.id FROM a $TYPE JOIN b ON a.ts = b.ts

SELECT a.id, b.id, event_time() AS t FROM a $TYPE JOIN b ON $ON WITHIN 8ms
-- DuckDB
SELECT a.id, b.id, coalesce(a.ts, b.ts) FROM a $TYPE JOIN b ON $ON AND abs(a.ts - b.ts) <= 8

-- One bound, and bounds under OR, leave a join unbounded.
SELECT a.id, b.id FROM a $TYPE JOIN b ON a.k = b.k AND a.ts > b.ts + 5ms

SELECT a.id, b.id FROM a FULL JOIN b ON a.k = b.k AND (abs(a.ts - b.ts) <= 2ms OR a.v = b.v)

SELECT a.id, b.id FROM a FULL JOIN b ON a.k = b.k AND a.ts - b.ts NOT BETWEEN 0ms AND 20ms

-- Of several bounds the tightest counts, and two that exclude each other match nothing.
SELECT a.id, b.id FROM a LEFT JOIN b ON abs(a.ts - b.ts) < 9ms AND b.ts > a.ts - 3ms AND b.ts - a.ts <= 30ms

SELECT a.id, b.id FROM a FULL JOIN b ON b.ts > a.ts + 5ms AND b.ts < a.ts - 5ms

SELECT a.id, b.id FROM a $TYPE JOIN b ON a.v > b.v + 15 OR a.id = b.id

SELECT x.id, y.id FROM a x $TYPE JOIN a y ON x.k = y.k AND x.id < y.id AND abs(x.ts - y.ts) <= 6ms

SELECT k, j, a.id, b.id FROM a $TYPE JOIN b USING (k, j)

SELECT k, a.id, b.id, c.id FROM a FULL JOIN b USING (k) $TYPE JOIN (SELECT * FROM c WHERE v > 11) c USING (k)

SELECT * FROM (SELECT k, id AS x FROM a) a $TYPE JOIN (SELECT k, id AS y FROM b) b USING (k)

SELECT a.id, b.id FROM a CROSS JOIN b WHERE a.v = b.v + 12

SELECT a.id, b.id, c.id FROM a CROSS JOIN tb b LEFT JOIN c ON c.v = a.v AND c.k = b.k WHERE a.id < 4

-- A key can be text on one side and a number on the other.
SELECT a.id, b.id FROM a FULL JOIN b ON CAST(a.k AS STRING) = b.k
-- DuckDB
SELECT a.id, b.id FROM a FULL JOIN b ON a.k = b.k

-- At equal times, one to one pairs each side's first records, then its second ones, and so on.
SELECT a.id, b.id FROM a $TYPE JOIN b ON a.j = b.j AND a.ts = b.ts ONE TO ONE
-- DuckDB
SELECT a.id, b.id FROM (SELECT *, row_number() OVER (PARTITION BY j, ts ORDER BY id) AS n FROM a) a
$TYPE JOIN (SELECT *, row_number() OVER (PARTITION BY j, ts ORDER BY id) AS n FROM b) b USING (j, ts, n)

-- DuckDB's own as-of join leaves ties open, so it sees only the record that Braid must choose.
SELECT a.id, b.id FROM a ASOF LEFT JOIN b ON a.k = b.k AND a.ts >= b.ts
-- DuckDB
SELECT a.id, b.id FROM a ASOF LEFT JOIN (SELECT k, ts, max(id) AS id FROM b GROUP BY k, ts) b
ON a.k = b.k AND a.ts >= b.ts

SELECT a.id, b.id FROM a ASOF JOIN b ON b.ts > a.ts AND a.j = b.j
-- DuckDB
SELECT a.id, b.id FROM a ASOF JOIN (SELECT j, ts, min(id) AS id FROM b GROUP BY j, ts) b ON b.ts > a.ts AND a.j = b.j

-- WHERE acts after the closest is chosen, and ON before.
SELECT a.id, b.id FROM a ASOF JOIN b ON a.ts > b.ts AND b.j = 1 WHERE b.v > 2
-- DuckDB
SELECT a.id, b.id FROM a JOIN b ON a.ts > b.ts AND b.j = 1
QUALIFY row_number() OVER (PARTITION BY a.id ORDER BY b.ts DESC, b.id DESC) = 1 AND b.v > 2

-- in order
SELECT a.id, b.id FROM a NEAREST LEFT JOIN b ON $ON WITHIN 12ms
-- DuckDB
SELECT a.id, b.id FROM a LEFT JOIN b ON $ON AND abs(a.ts - b.ts) <= 12
QUALIFY row_number() OVER (PARTITION BY a.id ORDER BY abs(a.ts - b.ts), b.ts, if(b.ts <= a.ts, -b.id, b.id)) = 1
ORDER BY a.ts, a.id

SELECT a.id, b.id FROM a NEAREST JOIN b WITHIN 3ms WHERE b.v > 0
-- DuckDB
SELECT a.id, b.id FROM a JOIN b ON abs(a.ts - b.ts) <= 3
QUALIFY row_number() OVER (PARTITION BY a.id ORDER BY abs(a.ts - b.ts), b.ts, if(b.ts <= a.ts, -b.id, b.id)) = 1
AND b.v > 0

CREATE TABLE newest KEY (k) AS SELECT * FROM b WHERE k IS NOT NULL;
SELECT a.id, b.id FROM a $TYPE JOIN newest b ON a.k = b.k
-- DuckDB
SELECT a.id, b.id FROM a $TYPE JOIN (
  SELECT * FROM b WHERE k IS NOT NULL QUALIFY row_number() OVER (PARTITION BY k ORDER BY ts DESC, id DESC) = 1
) b ON a.k = b.k
