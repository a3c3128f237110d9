/**
 * What values mean. Outside a row a value is null or one of {@code Boolean}, {@code Long}, {@code BigDecimal}, a finite
 * {@code Double}, {@code String}, {@code byte[]}, {@code LocalDate}, {@code Instant}, {@code Duration}, {@code List}
 * and {@code Map} with text keys.
 *
 * <p>A number read from a file is a {@code Long} or a {@code BigDecimal}, so no digit is lost and 0.1 + 0.2 is 0.3.
 * Doubles come only from {@code FLOAT} columns, casts and inexact functions.
 */
package dev.braid.internal.core.value;
