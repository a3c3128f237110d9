-- Splits the temperatures, changes one branch, and merges the other with the humidities.
CREATE STREAM t () WITH (TYPE="kafka", BROKERS="${brokers}", TOPIC="temperature", START="earliest");
CREATE STREAM h () WITH (TYPE="kafka", BROKERS="${brokers}", TOPIC="humidity", START="earliest");
CREATE SINK out WITH (TYPE="kafka", BROKERS="${brokers}", TOPIC="${out}");

INSERT INTO out SELECT * FROM t WHERE temperature < 25 UNION ALL SELECT * FROM h;
INSERT INTO out SELECT device_id, ts, temperature AS hot FROM t WHERE temperature >= 25;
