/** A job as plain data. Front ends only build plans, and runtimes only run them. */
package dev.braid.internal.core.plan;
