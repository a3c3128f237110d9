package dev.braid.internal.mqtt;

import static dev.braid.internal.mqtt.MqttProperties.given;
import static dev.braid.internal.mqtt.MqttProperties.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.hivemq.client.mqtt.MqttClientSslConfig;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.error.BraidException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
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
import org.jspecify.annotations.Nullable;

/** Reads the PEM files that say whom to trust, and who the client is. */
final class TlsFiles {
    private static final String AUTHORITIES = "ROOTCAPATH";
    private static final String CERTIFICATE = "CERTIFICATIONPATH";
    private static final String KEY = "PRIVATEKEYPATH";
    private static final Pattern PKCS8 = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----");

    /** The key store never leaves memory, but its format demands a password. */
    private static final char[] STORE_PASSWORD = "unused".toCharArray();

    private final Endpoint endpoint;

    private final Environment environment;

    private TlsFiles(Endpoint endpoint, Environment environment) {
        this.environment = environment;
        this.endpoint = endpoint;
    }

    /** With no host name verifier set, the client checks the broker's name as HTTPS does. */
    static @Nullable MqttClientSslConfig configuration(Endpoint endpoint, boolean usesTls, Environment environment) {
        TlsFiles files = new TlsFiles(endpoint, environment);
        if (!usesTls) {
            if (files.has(AUTHORITIES) || files.has(CERTIFICATE) || files.has(KEY)) {
                throw invalid(
                        "'" + endpoint.name() + "' names files for TLS, but its SERVER does not use TLS.",
                        "Start the SERVER with ssl://.");
            }
            return null;
        }
        if (files.has(CERTIFICATE) != files.has(KEY)) {
            throw invalid(CERTIFICATE + " and " + KEY + " go together.", "Give both, or neither.");
        }
        try {
            return MqttClientSslConfig.builder()
                    .trustManagerFactory(files.has(AUTHORITIES) ? files.trust() : null)
                    .keyManagerFactory(files.has(KEY) ? files.identity() : null)
                    .build();
        } catch (GeneralSecurityException | IOException e) {
            throw invalid(
                            "The TLS files of '" + endpoint.name() + "' cannot be used: " + e.getMessage() + ".",
                            "Check that the client's certificate comes first in its file, and then its issuers in order.")
                    .causedBy(e);
        }
    }

    private boolean has(String property) {
        return given(endpoint, property).isPresent();
    }

    private TrustManagerFactory trust() throws GeneralSecurityException, IOException {
        KeyStore store = emptyStore();
        for (Certificate authority : certificates(AUTHORITIES)) {
            store.setCertificateEntry("authority " + store.size(), authority);
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return factory;
    }

    private KeyManagerFactory identity() throws GeneralSecurityException, IOException {
        Certificate[] chain = certificates(CERTIFICATE);
        KeyStore store = emptyStore();
        store.setKeyEntry("client", privateKey(chain[0].getPublicKey().getAlgorithm()), STORE_PASSWORD, chain);
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, STORE_PASSWORD);
        return factory;
    }

    private Certificate[] certificates(String property) {
        BraidException none = invalid(
                describe(property) + " holds no certificate.", "Give a PEM file that has a BEGIN CERTIFICATE line.");
        try {
            Certificate[] certificates = CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(read(property)))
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
        Matcher pem = PKCS8.matcher(new String(read(KEY), UTF_8));
        if (!pem.find()) {
            throw invalid(
                    describe(KEY) + " holds no unencrypted PKCS #8 key.",
                    "Convert it with: openssl pkcs8 -topk8 -nocrypt -in OLD -out NEW");
        }
        try {
            byte[] encoded = Base64.getMimeDecoder().decode(pem.group(1));
            return KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(encoded));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw invalid(describe(KEY) + " holds no valid " + algorithm + " key.", "Give the certificate's own key.")
                    .causedBy(e);
        }
    }

    private byte[] read(String property) {
        String given = given(endpoint, property).orElseThrow();
        if (given.contains("-----")) {
            // Someone has pasted a key itself in place of its path, and no error may quote it.
            throw invalid(property + " cannot be read.", "Give the path of a PEM file, not its contents.");
        }
        try {
            Path path = endpoint.baseFolder().resolve(given);
            environment.checkAllowed(path);
            return Files.readAllBytes(path);
        } catch (IOException | InvalidPathException e) {
            throw invalid(describe(property) + " cannot be read.", "Check the path, and the file's permissions.")
                    .causedBy(e);
        }
    }

    private String describe(String property) {
        return property + " '" + given(endpoint, property).orElseThrow() + "'";
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        return store;
    }
}
