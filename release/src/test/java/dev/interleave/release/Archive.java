package dev.interleave.release;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The release archive that this build made, read in place. */
final class Archive implements AutoCloseable {
    private static final String NAME = System.getProperty("archive.name");

    private final FileSystem zip =
            FileSystems.newFileSystem(Path.of("target", NAME + ".zip"), Map.of("enablePosixFileAttributes", true));

    Archive() throws IOException {}

    Path resolve(String path) {
        return zip.getPath("/", NAME, path);
    }

    static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> entries = Files.walk(folder)) {
            return entries.filter(Files::isRegularFile).toList();
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
