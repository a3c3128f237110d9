CREATE STREAM a () WITH (DATASOURCE="a.csv", TIMESTAMP="ts", TIMESTAMP_UNIT="s");
CREATE STREAM b () WITH (DATASOURCE="b.csv", TIMESTAMP="ts", TIMESTAMP_UNIT="s");
CREATE STREAM stream1 () WITH (DATASOURCE="stream1.jsonl", TIMESTAMP="ts");
CREATE STREAM stream2 () WITH (DATASOURCE="stream2.jsonl", TIMESTAMP="ts");
CREATE STREAM temperature () WITH (DATASOURCE="temperature.jsonl", TIMESTAMP="ts");
CREATE STREAM invoices () WITH (DATASOURCE="invoices.csv", TIMESTAMP="ts");
CREATE STREAM humidity () WITH (DATASOURCE="humidity.jsonl", TIMESTAMP="ts");
