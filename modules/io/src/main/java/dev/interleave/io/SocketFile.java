package dev.interleave.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The file of a listening UNIX socket. {@code identity} tells it from a later server's file at the same path. */
record SocketFile(Path path, @Nullable Object identity) {
    private static final int FILE_TYPE_MASK = 0xF000;
    private static final int SOCKET_TYPE = 0xC000;

    static SocketFile bind(ServerSocketChannel channel, Address.Unix address, Set<PosixFilePermission> mode)
            throws IOException {
        UnixDomainSocketAddress target = address.resolve();
        Path path = address.path();
        if (Files.exists(path, NOFOLLOW_LINKS)) {
            requireStale(target);
            Files.delete(path);
        }
        if (supports(path, "posix")) {
            bindPrivately(channel, path, mode);
        } else {
            // Windows: the file inherits its folder's access list.
            channel.bind(target, Listener.BACKLOG);
        }
        return new SocketFile(path, attributes(path).fileKey());
    }

    /**
     * Java binds with the umask, so anyone might connect before a chmod. We bind and chmod inside a folder that only
     * we can enter, and then move the socket out.
     */
    private static void bindPrivately(ServerSocketChannel channel, Path path, Set<PosixFilePermission> mode)
            throws IOException {
        Path folder = createPrivateFolderBeside(path);
        Path hidden = folder.resolve("s");
        try {
            channel.bind(new Address.Unix(hidden).resolve(), Listener.BACKLOG);
            Files.setPosixFilePermissions(hidden, mode);
            Files.move(hidden, path);
        } finally {
            Files.deleteIfExists(hidden);
            Files.delete(folder);
        }
    }

    /** The name is short, unlike a temporary folder's, because it counts towards the limit on a socket's path. */
    private static Path createPrivateFolderBeside(Path path) throws IOException {
        while (true) {
            String name = "." + Integer.toString(ThreadLocalRandom.current().nextInt(36 * 36 * 36), 36);
            try {
                return Files.createDirectory(
                        path.resolveSibling(name),
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            } catch (FileAlreadyExistsException taken) {
                // Draw another name.
            }
        }
    }

    /** Returns only if the file is a socket that nobody listens on, such as a killed server leaves behind. */
    private static void requireStale(UnixDomainSocketAddress target) throws IOException {
        if (!isSocket(target.getPath())) {
            throw new IOException("a file that is not a socket is in the way");
        }
        try (SocketChannel probe = SocketChannel.open(StandardProtocolFamily.UNIX)) {
            // Blocking, it would hang on a live server whose backlog is full.
            probe.configureBlocking(false);
            probe.connect(target);
        } catch (ConnectException nobodyListens) {
            return;
        }
        throw new IOException("another server is listening there");
    }

    private static boolean isSocket(Path path) throws IOException {
        return supports(path, "unix")
                ? ((Integer) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS) & FILE_TYPE_MASK) == SOCKET_TYPE
                : attributes(path).isOther();
    }

    private static boolean supports(Path path, String attributeView) {
        return path.getFileSystem().supportedFileAttributeViews().contains(attributeView);
    }

    private static BasicFileAttributes attributes(Path path) throws IOException {
        return Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
    }

    void delete() throws IOException {
        // Windows gives no identity, so there only the kind of file can tell.
        if (Files.exists(path, NOFOLLOW_LINKS)
                && isSocket(path)
                && Objects.equals(identity, attributes(path).fileKey())) {
            Files.delete(path);
        }
    }
}
