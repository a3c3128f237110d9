/** The operators that call a topology's functions and codecs. */
package dev.braid.internal.api.step;
