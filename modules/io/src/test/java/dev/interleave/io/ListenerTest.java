package dev.interleave.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ListenerTest {
    private static final Set<PosixFilePermission> OWNER = PosixFilePermissions.fromString("rw-------");

    @TempDir
    Path folder;

    private Address.Unix address() {
        return new Address.Unix(folder.resolve("a b.sock"));
    }

    @Test
    void portZeroBecomesARealPort() throws IOException {
        try (Listener listener = Listener.bind(Address.parse("tcp:127.0.0.1:0"), OWNER)) {
            assertThat(((Address.Tcp) listener.address()).port()).isPositive();
            listener.address().connect().close();
            assertThatIOException()
                    .isThrownBy(() -> Listener.bind(listener.address(), OWNER))
                    .withMessageStartingWith("cannot listen on " + listener.address());
        }
    }

    @Test
    void aStaleSocketFileIsReplacedAndNothingIsLeftBehind() throws IOException {
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                .bind(address().resolve())
                .close();
        assertThat(Files.exists(address().path(), NOFOLLOW_LINKS)).isTrue();
        try (Listener listener = Listener.bind(address(), OWNER)) {
            listener.address().connect().close();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aLiveSocketIsLeftToItsServer() throws IOException {
        try (Listener live = Listener.bind(address(), OWNER)) {
            assertThatIOException()
                    .isThrownBy(() -> Listener.bind(address(), OWNER))
                    .withMessageContaining("another server is listening");
            live.address().connect().close();
        }
    }

    @Test
    void aRegularFileIsNeverDeleted() throws IOException {
        Files.writeString(address().path(), "precious");
        assertThatIOException()
                .isThrownBy(() -> Listener.bind(address(), OWNER))
                .withMessageContaining("not a socket");
        assertThat(address().path()).hasContent("precious");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Java gives a file no identity there")
    void closingSparesAFileThatHasTakenTheSocketsPlace() throws IOException {
        Listener listener = Listener.bind(address(), OWNER);
        Files.delete(address().path());
        Files.writeString(address().path(), "precious");
        listener.close();
        assertThat(address().path()).hasContent("precious");
    }

    @Test
    void aPathAtTheLimitWorksAndALongerOneNamesIt() throws IOException {
        int room = Address.Unix.MAX_PATH_BYTES - folder.toString().length() - 1;
        try (Listener listener = Listener.bind(new Address.Unix(folder.resolve("x".repeat(room))), OWNER)) {
            listener.address().connect().close();
        }
        assertThatIOException()
                .isThrownBy(() -> Listener.bind(new Address.Unix(folder.resolve("x".repeat(room + 1))), OWNER))
                .withMessageContaining("limit is " + Address.Unix.MAX_PATH_BYTES);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the system words the error there")
    void aMissingFolderIsNamed() {
        assertThatIOException()
                .isThrownBy(() -> Listener.bind(new Address.Unix(folder.resolve("no/s")), OWNER))
                .withMessageEndingWith("its folder does not exist");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs file modes")
    void theSocketNeverHasAnyModeButTheOneAskedFor() throws Exception {
        AtomicBoolean seenOnce = new AtomicBoolean();
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Set<String>> seen = CompletableFuture.supplyAsync(() -> watchMode(seenOnce, done));
        try {
            for (int round = 0; round < 500 || !(seenOnce.get() || seen.isDone()); round++) {
                Listener.bind(address(), PosixFilePermissions.fromString("rw-rw----"))
                        .close();
            }
        } finally {
            done.set(true);
        }
        assertThat(seen.get()).containsExactly("rw-rw----");
    }

    private Set<String> watchMode(AtomicBoolean seenOnce, AtomicBoolean done) {
        Set<String> modes = new HashSet<>();
        while (!done.get()) {
            try {
                modes.add(PosixFilePermissions.toString(
                        Files.getPosixFilePermissions(address().path())));
                seenOnce.set(true);
            } catch (NoSuchFileException betweenServers) {
                // Look again.
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        }
        return modes;
    }
}
