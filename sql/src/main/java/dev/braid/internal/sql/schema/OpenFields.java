package dev.braid.internal.sql.schema;

import dev.braid.internal.core.expression.Expression;
import org.jspecify.annotations.Nullable;

/** The fields of records that each have their own. */
public interface OpenFields {
    /** One field, without opening the whole record; nothing if no record can have it. */
    @Nullable
    Value field(String name);

    /** The record as an object. */
    Expression whole();
}
