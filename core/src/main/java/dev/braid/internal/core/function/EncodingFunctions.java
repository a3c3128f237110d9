package dev.braid.internal.core.function;

import static dev.braid.internal.core.function.ScalarFunction.unary;
import static dev.braid.internal.core.function.ScalarFunction.withPattern;

import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;

/** Digests and Base64. They take bytes as they are, and any other value as its text in UTF-8. */
final class EncodingFunctions {
    static final List<ScalarFunction> ALL = List.of(
            digest("md5(value)", "MD5"),
            digest("sha1(value)", "SHA-1"),
            digest("sha256(value)", "SHA-256"),
            digest("sha512(value)", "SHA-512"),
            unary("crc32(value)", EncodingFunctions::checksum),
            withPattern(
                    "encode(value, 'base64')",
                    EncodingFunctions::known,
                    (encoding, arguments) -> Base64.getEncoder().encodeToString(Casts.bytes(arguments[0]))),
            withPattern(
                    "decode(text, 'base64')", EncodingFunctions::known, (encoding, arguments) -> decode(arguments[0])));

    private EncodingFunctions() {}

    private static ScalarFunction digest(String signature, String algorithm) {
        return unary(signature, value -> {
            try {
                return HexFormat.of()
                        .formatHex(MessageDigest.getInstance(algorithm).digest(Casts.bytes(value)));
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException("this JDK has no " + algorithm, e);
            }
        });
    }

    private static String checksum(Object value) {
        CRC32 checksum = new CRC32();
        checksum.update(Casts.bytes(value));
        return Long.toHexString(checksum.getValue());
    }

    private static String known(String encoding) {
        if (!encoding.equalsIgnoreCase("base64")) {
            throw new ValueException("the only encoding is 'base64'");
        }
        return encoding;
    }

    private static byte[] decode(Object value) {
        try {
            return Base64.getDecoder().decode(Casts.bytes(value));
        } catch (IllegalArgumentException e) {
            throw new ValueException(Values.describe(value) + " is not Base64");
        }
    }
}
