package dev.braid.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;

/** The forms that neither Braid nor DuckDB writes. */
class MeaningsTest {
    @Test
    void anInt96IsNanosecondsAndAJulianDay() {
        byte[] stored = ByteBuffer.allocate(12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(5)
                .putInt(2_440_589)
                .array();

        assertThat(Meanings.of(column(Type.INT96)).of(stored))
                .isEqualTo(Instant.parse("1970-01-02T00:00:00.000000005Z"));
    }

    @Test
    void aDecimalMayHaveAnyNumberOfBytes() {
        SchemaElement column =
                column(Type.BYTE_ARRAY).setConverted_type(ConvertedType.DECIMAL).setScale(2);

        assertThat(Meanings.of(column).of(new byte[] {-1, 0})).isEqualTo(new BigDecimal("-2.56"));
    }

    @Test
    void aHalfFloatIsWidened() {
        SchemaElement column = column(Type.FIXED_LEN_BYTE_ARRAY).setLogicalType(LogicalType.FLOAT16(new Float16Type()));

        assertThat(Meanings.of(column).of(new byte[] {0, (byte) 0xBE})).isEqualTo(-1.5);
    }

    @Test
    void textThatIsNotUtf8KeepsItsBytes() {
        byte[] stored = {'a', (byte) 0xE9};

        assertThat(Meanings.of(column(Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8))
                        .of(stored))
                .isEqualTo(stored);
    }

    private static SchemaElement column(Type type) {
        return new SchemaElement("c").setType(type);
    }
}
