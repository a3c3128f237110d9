-- Each device's temperatures and humidities, paired within the same second.
CREATE STREAM t () WITH (TYPE="file", DATASOURCE="${data}/temperature.jsonl", TIMESTAMP="ts", WATERMARK="0s");
CREATE STREAM h () WITH (TYPE="file", DATASOURCE="${data}/humidity.jsonl", TIMESTAMP="ts", WATERMARK="0s");

SELECT t.device_id, temperature, humidity
FROM t JOIN h ON t.device_id = h.device_id
GROUP BY TumblingWindow(ss, 1);
