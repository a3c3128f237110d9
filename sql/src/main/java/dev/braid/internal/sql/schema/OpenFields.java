package dev.braid.internal.sql.schema;

import dev.braid.internal.core.expression.Expression;
import org.jspecify.annotations.Nullable;

/** The fields of records that each have their own. */
public interface OpenFields {
    /**
     * One field, without opening the whole record; nothing if no record can have it.
     *
     * @param expected whether the name can mean nothing else, so that it is worth a warning if no record has it
     */
    @Nullable
    Value field(String name, boolean expected);

    /** The record as an object. */
    Expression whole();
}
