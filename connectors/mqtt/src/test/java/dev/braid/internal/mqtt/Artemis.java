package dev.braid.internal.mqtt;

import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.Set;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager2;

/** A broker in this process, which forgets everything when it stops and lets nobody use topics that say "forbidden". */
final class Artemis implements TestBroker {
    private final int port = TestBroker.freePort();
    private final Path folder;
    private EmbeddedActiveMQ server;

    Artemis(Path folder) {
        this.folder = folder;
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public void start() throws Exception {
        Configuration configuration = new ConfigurationImpl()
                .setPersistenceEnabled(false)
                .setJMXManagementEnabled(false)
                .setMaxDiskUsage(-1)
                .addAcceptorConfiguration("mqtt", address() + "?protocols=MQTT;quietPeriod=0");
        configuration.setBrokerInstance(folder.toFile());
        server = new EmbeddedActiveMQ().setConfiguration(configuration).setSecurityManager(new OneUser());
        server.start();
    }

    @Override
    public void stop() throws Exception {
        server.stop();
    }

    private static final class OneUser implements ActiveMQSecurityManager2 {
        @Override
        public boolean validateUser(String user, String password) {
            return USER.equals(user) && PASSWORD.equals(password);
        }

        @Override
        public boolean validateUser(String user, String password, X509Certificate[] chain) {
            return validateUser(user, password);
        }

        @Override
        public boolean validateUserAndRole(String user, String password, Set<Role> roles, CheckType check) {
            return validateUser(user, password);
        }

        @Override
        public boolean validateUserAndRole(
                String user,
                String password,
                Set<Role> roles,
                CheckType check,
                String address,
                RemotingConnection from) {
            return !address.contains("forbidden");
        }
    }
}
