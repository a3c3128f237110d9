/** Templates in the syntax of Go's text/template, which is what eKuiper's users have written theirs in. */
package dev.braid.internal.core.template;
