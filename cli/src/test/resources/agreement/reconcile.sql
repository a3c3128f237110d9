SELECT _key, a_Count, b_Count, b_HasData, a.id, b.id, _status FROM RECONCILE(a KEY (k + v), b KEY (k + v) COMPARE (j))
-- DuckDB
CREATE VIEW x AS SELECT k + v AS key, count(*) AS n, min(id) AS kept, arg_min_null(j, id) AS j FROM a
GROUP BY k + v, if(k + v IS NULL, id, 0);
CREATE VIEW y AS SELECT k + v AS key, count(*) AS n, min(id) AS kept, arg_min_null(j, id) AS j FROM b
GROUP BY k + v, if(k + v IS NULL, id, 0);
SELECT key, coalesce(x.n, 0), coalesce(y.n, 0), y.n IS NOT NULL, x.kept, y.kept,
  CASE WHEN key IS NULL THEN 'no_key' WHEN x.n > 1 OR y.n > 1 THEN 'duplicate'
    WHEN x.n IS NULL OR y.n IS NULL THEN 'missing' WHEN x.j IS DISTINCT FROM y.j THEN 'mismatch' ELSE 'matched' END
FROM x FULL JOIN y USING (key)

SELECT a_Count, b_Count, c_Count, a.id, b.id, c.id, gridRowColor
FROM RECONCILE(a KEY (k, j) MANY, b KEY (k, j), c KEY (k, j) MANY KEEP LAST) WHERE _status <> 'no_key'
-- DuckDB
SELECT count(x), count(y), count(z), max(x), max(y), max(z), if(count(y) > 1, 'red', NULL)
FROM (SELECT k, j, id AS x FROM a UNION ALL SELECT k, j, id AS y FROM b UNION ALL SELECT k, j, id AS z FROM c)
WHERE k IS NOT NULL AND j IS NOT NULL GROUP BY k, j

SELECT _status, count(*), sum(a.v), max(b.v)
FROM RECONCILE(a KEY (k, j) MANY, b KEY (k, j) MANY COMPARE (sum(v) TOLERANCE 4)) GROUP BY _status
-- DuckDB
SELECT status, count(*), sum(total), max(greatest) FROM (
  SELECT sum(av) AS total, max(bv) AS greatest,
    CASE WHEN k + j IS NULL THEN 'no_key' WHEN count(x) = 0 OR count(y) = 0 THEN 'missing'
      WHEN abs(sum(av) - sum(bv)) <= 4 OR count(av) + count(bv) = 0 THEN 'matched' ELSE 'mismatch' END AS status
  FROM (SELECT k, j, id AS x, v AS av FROM a UNION ALL SELECT k, j, id AS y, v AS bv FROM b)
  GROUP BY k, j, if(k + j IS NULL, coalesce(x, -y), 0)
) GROUP BY status

SELECT r.n, r.surplus, c.id FROM (
  SELECT _key AS n, a_Count - b_Count AS surplus FROM RECONCILE(a KEY (k), b KEY (k)) WHERE _key IS NOT NULL
) r LEFT JOIN c ON r.n = c.k AND c.v > 10
-- DuckDB
SELECT r.n, r.surplus, c.id FROM (
  SELECT k AS n, sum(sign) AS surplus FROM (SELECT k, 1 AS sign FROM a UNION ALL SELECT k, -1 AS sign FROM b)
  WHERE k IS NOT NULL GROUP BY k
) r LEFT JOIN c ON r.n = c.k AND c.v > 10
