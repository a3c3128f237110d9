package dev.braid.internal.core.function;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The index of the functions that a query can spell. Linking a function costs start-up time, so the names stand here,
 * and a family's class is loaded only when one of them is called.
 */
enum Family {
    NULLS("coalesce nullif"),
    TEXT(
            "lower upper trim ltrim rtrim loose_key length numbytes reverse concat substring replace split_value startswith"
                    + " endswith indexof lpad rpad regexp_matches regexp_substr regexp_replace regexp_extract_all"),
    NUMBERS("abs sign floor ceil ceiling round trunc mod to_decimal"),
    BITS("bitand bitor bitxor"),
    MATH("sqrt exp ln log pow power sin cos tan asin acos atan atan2 pi"),
    DATES("to_date format_time date_calc date_diff from_unix_time to_seconds convert_tz"
            + " hour minute second day month day_of_week day_of_year"),
    OBJECTS("keys values items object_size object zip object_construct object_concat erase object_pick"),
    ARRAYS("cardinality array_create array_concat element_at array_max array_min array_flatten array_sort"
            + " array_join sequence"),
    SETS("array_contains array_position array_remove array_distinct array_union array_intersect array_except"
            + " array_contains_any"),
    JSON("to_json parse_json json_path_exists json_path_query json_path_query_first"),
    ENCODINGS("md5 sha1 sha256 sha512 crc32 encode decode"),
    VARYING("rand newuuid tstamp now current_timestamp"),
    AGGREGATES("count sum avg min max"),
    STATISTICS("median percentile_cont percentile_disc stddev stddevs var vars"),
    ORDERED_AGGREGATES("collect merge_agg last_value deduplicate");

    private final String names;

    Family(String names) {
        this.names = names;
    }

    static @Nullable Family of(String function) {
        for (Family family : values()) {
            if (family.names().contains(function)) {
                return family;
            }
        }
        return null;
    }

    List<String> names() {
        return List.of(names.split(" ", -1));
    }

    List<ScalarFunction> scalars() {
        return switch (this) {
            case NULLS -> LogicFunctions.NAMED;
            case TEXT -> TextFunctions.ALL;
            case NUMBERS -> NumberFunctions.ALL;
            case BITS -> BitFunctions.ALL;
            case MATH -> MathFunctions.ALL;
            case DATES -> DateFunctions.ALL;
            case OBJECTS -> ObjectFunctions.ALL;
            case ARRAYS -> ArrayFunctions.ALL;
            case SETS -> SetFunctions.ALL;
            case JSON -> JsonFunctions.ALL;
            case ENCODINGS -> EncodingFunctions.ALL;
            case VARYING -> VaryingFunctions.ALL;
            case AGGREGATES, STATISTICS, ORDERED_AGGREGATES -> List.of();
        };
    }

    List<AggregateFunction> aggregates() {
        return switch (this) {
            case AGGREGATES -> Aggregates.ALL;
            case STATISTICS -> Statistics.ALL;
            case ORDERED_AGGREGATES -> OrderedAggregates.ALL;
            default -> List.of();
        };
    }
}
