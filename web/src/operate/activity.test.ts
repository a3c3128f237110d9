import { expect, test } from "vitest";
import { activityOf, totalsOf } from "./activity";
import type { RuleStatus } from "./api/rules";

const statusAfter = (records: number, lastStartTimestamp = 1): RuleStatus => ({
  status: "running",
  message: "",
  lastStartTimestamp,
  nextStartTimestamp: 0,
  source_a_0_b_0_records_in_total: records,
  source_a_0_b_0_records_out_total: records - 1,
  source_a_0_b_0_exceptions_total: 1,
  source_a_0_b_0_last_exception: "not JSON",
});

test("a rate comes from two readings of one run", () => {
  const first = activityOf(statusAfter(10), 1000);
  expect(totalsOf(first)).toMatchObject({ read: { total: 10, rate: undefined }, faults: 1, lastError: "not JSON" });
  expect(totalsOf(activityOf(statusAfter(40), 3000, first)).read).toEqual({ total: 40, rate: 15 });
  expect(totalsOf(activityOf(statusAfter(40, 2), 3000, first)).read.rate).toBeUndefined();
});
