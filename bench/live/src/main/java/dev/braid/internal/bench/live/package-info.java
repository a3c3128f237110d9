/** The benchmark of live feeds, behind {@code bench/run-live}. It runs Braid and the broker as processes. */
package dev.braid.internal.bench.live;
