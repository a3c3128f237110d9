-- Run once after each build, to learn which classes belong in the class-data archive. It does a little of everything.
CREATE STREAM t () WITH (DATASOURCE="training.jsonl", TIMESTAMP="ts", WATERMARK="0s");
CREATE STREAM u () WITH (DATASOURCE="training.jsonl", TIMESTAMP="seen");
CREATE TABLE rooms () WITH (DATASOURCE="training.csv");
CREATE SINK sheet WITH (PATH="${out}/training.csv");
CREATE SINK screen WITH (PATH="${out}/training.txt", FORMAT="table");

SELECT t.id, t.ts, u.v FROM t LEFT JOIN u ON t.id = u.id WITHIN 10ms;
SELECT t.id FROM t ASOF LEFT JOIN u ON t.id = u.id AND t.ts >= u.seen;
SELECT t.id, count(*), avg(u.v) FROM t JOIN t u ON t.ts - u.ts BETWEEN 0 AND 10 GROUP BY TumblingWindow(ss, 1), t.id;
SELECT * FROM 'training-as-saved.csv';
SELECT * FROM t UNION ALL SELECT * FROM t ORDER BY ts;
INSERT INTO screen SELECT * FROM DEDUPLICATE(t KEY (id)) JOIN rooms USING (id) WHERE upper(room) <> 'X' ORDER BY v LIMIT 5;
INSERT INTO sheet SELECT * FROM RECONCILE('training.csv' AS a KEY (id), rooms KEY (id) COMPARE (area TOLERANCE 0.1));
