CREATE STREAM a () WITH (DATASOURCE="a.csv", TIMESTAMP="ts", TIMESTAMP_UNIT="s");
CREATE STREAM b () WITH (DATASOURCE="b.csv", TIMESTAMP="ts", TIMESTAMP_UNIT="s");

SELECT a.id AS l, b.id AS r
FROM a JOIN b ON a.k = b.k
GROUP BY TumblingWindow(ss, 5);
