package dev.braid.internal.core.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestGuardTest {
    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, localhost:1, , false",
        "127.0.0.1, [::1]:1, http://[::1]:1, false",
        "127.0.0.1, localhost:1, http://localhost:2, true",
        "127.0.0.1, localhost:1, https://localhost:1, true",
        "127.0.0.1, localhost:1, null, true",
        "127.0.0.1, localhost.example.com, , true",
        "127.0.0.1, example.com:1, http://example.com:1, true",
        "0.0.0.0, plant:1, , false",
        "0.0.0.0, plant:1, http://example.com, true"
    })
    void onlyThePortsOwnPagesAndNamesAreAccepted(String bind, String host, String origin, boolean forbidden)
            throws UnknownHostException {
        assertThat(RequestGuard.whyForbidden(InetAddress.getByName(bind), false, host, origin)
                        .isPresent())
                .isEqualTo(forbidden);
    }

    @Test
    void aPushPortThatOthersCanReachNeedsATokenAndNeverShowsIt() {
        InetSocketAddress everywhere = new InetSocketAddress("0.0.0.0", 1);

        assertThatThrownBy(() -> new PushPort(everywhere, null, null)).hasMessageContaining("needs a token");
        assertThat(new PushPort(everywhere, "s3cret", null)).hasToString("0.0.0.0:1");
    }
}
