package dev.braid.internal.core.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManagerFactory;

/** A file of certificates, or of a private key, for TLS. */
public final class PemFile {
    private static final Pattern PKCS8 = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----");

    /** The key store never leaves memory, but its format demands a password. */
    private static final char[] STORE_PASSWORD = "unused".toCharArray();

    private final String subject;
    private final byte[] contents;

    /** The subject is how errors call it. */
    public PemFile(String subject, Path path) {
        this.subject = subject;
        try {
            this.contents = Files.readAllBytes(path);
        } catch (IOException e) {
            throw invalid("cannot be read", "Check the path, and the file's permissions.")
                    .causedBy(e);
        }
    }

    /** Trusts its certificates, and no others. */
    public TrustManagerFactory trust() {
        try {
            KeyStore store = emptyStore();
            for (Certificate authority : certificates()) {
                store.setCertificateEntry("authority " + store.size(), authority);
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(store);
            return factory;
        } catch (GeneralSecurityException | IOException e) {
            throw invalid("cannot be used: " + e.getMessage(), "Check its certificates.")
                    .causedBy(e);
        }
    }

    /** Shows its certificates, with the first one's key. */
    public KeyManagerFactory identity(PemFile key) {
        Certificate[] chain = certificates();
        try {
            KeyStore store = emptyStore();
            store.setKeyEntry("own", key.privateKey(chain[0].getPublicKey().getAlgorithm()), STORE_PASSWORD, chain);
            KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            factory.init(store, STORE_PASSWORD);
            return factory;
        } catch (GeneralSecurityException | IOException e) {
            throw invalid(
                            "cannot be used: " + e.getMessage(),
                            "Put your own certificate first, and then its issuers in order.")
                    .causedBy(e);
        }
    }

    private Certificate[] certificates() {
        BraidException none = invalid("holds no certificate", "Give a PEM file that has a BEGIN CERTIFICATE line.");
        try {
            Certificate[] certificates = CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(contents))
                    .toArray(new Certificate[0]);
            if (certificates.length == 0) {
                throw none;
            }
            return certificates;
        } catch (GeneralSecurityException e) {
            throw none.causedBy(e);
        }
    }

    private PrivateKey privateKey(String algorithm) {
        Matcher pem = PKCS8.matcher(new String(contents, UTF_8));
        if (!pem.find()) {
            throw invalid(
                    "holds no unencrypted PKCS #8 key",
                    "Convert it with: openssl pkcs8 -topk8 -nocrypt -in OLD -out NEW");
        }
        try {
            byte[] encoded = Base64.getMimeDecoder().decode(pem.group(1));
            return KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(encoded));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw invalid("holds no valid " + algorithm + " key", "Give the certificate's own key.")
                    .causedBy(e);
        }
    }

    private BraidException invalid(String problem, String fix) {
        return new BraidException(ErrorCode.INVALID_PROPERTY, subject + " " + problem + ".", fix);
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        return store;
    }
}
