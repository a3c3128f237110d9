/** eKuiper's rules, definitions and rulesets, and how they become the statements of a script. */
package dev.braid.internal.sql.rule;
