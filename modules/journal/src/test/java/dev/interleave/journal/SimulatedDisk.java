package dev.interleave.journal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A disk in memory that keeps only its promises. A power cut keeps any subset of the unsynced changes, in pieces, and a
 * failed sync forgets some of the writes that it was to store while reads still show them, as Linux does.
 */
final class SimulatedDisk implements Disk {
    /** Far smaller than a real sector, so that even headers tear. */
    private static final int PIECE_BYTES = 8;

    /** Called before each change, and may make it fail. */
    interface Hook {
        void before(String operation, String name) throws IOException;
    }

    private sealed interface Change {
        byte[] applyTo(byte[] content);
    }

    private record Resize(int size) implements Change {
        @Override
        public byte[] applyTo(byte[] content) {
            return Arrays.copyOf(content, size);
        }
    }

    private record Write(int offset, ByteBuffer bytes) implements Change {
        @Override
        public byte[] applyTo(byte[] content) {
            byte[] result = Arrays.copyOf(content, Math.max(content.length, offset + bytes.limit()));
            bytes.get(0, result, offset, bytes.limit());
            return result;
        }

        byte[] applyPiecesTo(byte[] content, Random random) {
            byte[] result = content;
            for (int at = 0; at < bytes.limit(); at += PIECE_BYTES) {
                if (random.nextInt(8) > 0) {
                    int length = Math.min(PIECE_BYTES, bytes.limit() - at);
                    result = new Write(offset + at, bytes.slice(at, length)).applyTo(result);
                }
            }
            return result;
        }
    }

    private static final class Inode {
        byte[] cached = {};
        byte[] stored = {};
        final List<Change> unsynced = new ArrayList<>();

        void change(Change change) {
            cached = change.applyTo(cached);
            unsynced.add(change);
        }
    }

    private final Map<String, Inode> names = new TreeMap<>();
    private final Map<String, Inode> storedNames = new TreeMap<>();
    private final List<Consumer<Map<String, Inode>>> unsyncedNames = new ArrayList<>();
    volatile Hook hook = (operation, name) -> {};
    volatile long capacity = Long.MAX_VALUE;

    /** Returns what a machine might find if its power failed now. */
    synchronized SimulatedDisk afterPowerCut(Random random) {
        Map<String, Inode> found = new TreeMap<>(storedNames);
        unsyncedNames.stream().filter(change -> random.nextBoolean()).forEach(change -> change.accept(found));
        SimulatedDisk disk = new SimulatedDisk();
        found.forEach((name, inode) -> {
            byte[] content = inode.stored;
            for (Change change : inode.unsynced) {
                content = switch (random.nextInt(3)) {
                    case 0 -> content;
                    case 1 -> change.applyTo(content);
                    default -> change instanceof Write write ? write.applyPiecesTo(content, random) : content;
                };
            }
            disk.put(name, content);
        });
        return disk;
    }

    /** Returns what the next process would find if this one were killed now: the same cache over the same platter. */
    synchronized SimulatedDisk afterKill() {
        SimulatedDisk disk = new SimulatedDisk();
        names.forEach((name, inode) -> {
            Inode copy = new Inode();
            copy.cached = inode.cached;
            copy.stored = inode.stored;
            copy.unsynced.addAll(inode.unsynced);
            disk.names.put(name, copy);
            disk.storedNames.put(name, copy);
        });
        return disk;
    }

    synchronized void put(String name, byte[] content) {
        Inode inode = new Inode();
        inode.cached = content;
        inode.stored = content;
        names.put(name, inode);
        storedNames.put(name, inode);
    }

    synchronized byte[] content(String name) {
        return names.get(name).cached.clone();
    }

    synchronized long usedBytes() {
        return names.values().stream().mapToLong(inode -> inode.cached.length).sum();
    }

    List<String> segments() {
        return list().stream().filter(name -> name.endsWith(".segment")).toList();
    }

    @Override
    public synchronized List<String> list() {
        return List.copyOf(names.keySet());
    }

    @Override
    public synchronized File openToRead(String name) throws IOException {
        if (!names.containsKey(name)) {
            throw new NoSuchFileException(name);
        }
        return new OpenFile(name, names.get(name));
    }

    @Override
    public synchronized File openToWrite(String name) throws IOException {
        if (!names.containsKey(name)) {
            hook.before("create", name);
            Inode inode = new Inode();
            changeNames(map -> map.put(name, inode));
        }
        return openToRead(name);
    }

    @Override
    public synchronized void replace(String source, String target) throws IOException {
        hook.before("replace", target);
        Inode inode = names.get(source);
        changeNames(map -> {
            map.remove(source);
            map.put(target, inode);
        });
    }

    @Override
    public synchronized void delete(String name) throws IOException {
        hook.before("delete", name);
        changeNames(map -> map.remove(name));
    }

    private void changeNames(Consumer<Map<String, Inode>> change) {
        change.accept(names);
        unsyncedNames.add(change);
    }

    @Override
    public synchronized void syncDirectory() throws IOException {
        hook.before("syncDirectory", "");
        unsyncedNames.forEach(change -> change.accept(storedNames));
        unsyncedNames.clear();
    }

    @Override
    public String pathOf(String name) {
        return name;
    }

    @Override
    public void close() {}

    private final class OpenFile implements File {
        private final String name;
        private final Inode inode;

        OpenFile(String name, Inode inode) {
            this.name = name;
            this.inode = inode;
        }

        @Override
        public long size() {
            synchronized (SimulatedDisk.this) {
                return inode.cached.length;
            }
        }

        @Override
        public void read(ByteBuffer buffer, long offset) {
            synchronized (SimulatedDisk.this) {
                if (offset < size()) {
                    buffer.put(inode.cached, (int) offset, (int) Math.min(buffer.remaining(), size() - offset));
                }
            }
        }

        @Override
        public void write(ByteBuffer buffer, long offset) throws IOException {
            synchronized (SimulatedDisk.this) {
                hook.before("write", name);
                long free = Math.min(Integer.MAX_VALUE, Math.max(0, capacity - usedBytes()));
                byte[] fitting = new byte[(int) Math.min(buffer.remaining(), free + size() - offset)];
                buffer.get(fitting);
                inode.change(new Write((int) offset, ByteBuffer.wrap(fitting)));
                if (buffer.hasRemaining()) {
                    throw new IOException("No space left on device");
                }
            }
        }

        @Override
        public void truncate(long size) throws IOException {
            synchronized (SimulatedDisk.this) {
                hook.before("truncate", name);
                if (size < size()) {
                    inode.change(new Resize((int) size));
                }
            }
        }

        @Override
        public void sync() throws IOException {
            synchronized (SimulatedDisk.this) {
                try {
                    hook.before("sync", name);
                } catch (IOException e) {
                    // Nobody knows whether the writes reached the platter. Let every second one get there.
                    inode.unsynced.removeIf(change -> change instanceof Write write && write.offset() % 2 == 0);
                    throw e;
                }
                inode.unsynced.forEach(change -> inode.stored = change.applyTo(inode.stored));
                inode.unsynced.clear();
            }
        }

        @Override
        public void close() {}
    }
}
