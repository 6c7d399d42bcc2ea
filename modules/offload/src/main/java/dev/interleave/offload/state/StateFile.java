package dev.interleave.offload.state;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * The data folder's own small SQLite database: the failed list and a few numbers. It is on our disk because it must
 * work while the user's database does not. Any thread may use it, one at a time.
 */
public final class StateFile implements AutoCloseable {
    private static final int VERSION = 1;

    /** The numbers kept. Each starts at 0. */
    public enum Counter {
        /** How many jobs have ever been set aside. */
        FAILURES,
        /** 1 once a database has been given this journal's progress rows. */
        PAIRED,
        /** Notes on jobs up to this id may have been deleted, so those jobs must never be read again. */
        PRUNED_THROUGH,
        /** The first id given out since the folder last matched its database, or 0 while it does. */
        FIRST_UNCHECKED
    }

    interface Work<T> {
        T run() throws SQLException;
    }

    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Path file;
    private final Connection connection;

    private StateFile(Path file, Connection connection) {
        this.file = file;
        this.connection = connection;
    }

    /** Opens or creates the file, which belongs to the named journal. */
    public static StateFile open(Path file, String journal) throws IOException {
        createPrivately(file);
        StateFile state;
        try {
            state = new StateFile(file, DriverManager.getConnection("jdbc:sqlite:" + file.toUri()));
        } catch (SQLException failure) {
            throw new IOException("cannot open " + file + ": " + failure.getMessage(), failure);
        }
        try {
            state.prepare(journal);
            return state;
        } catch (IOException failure) {
            state.close();
            throw failure;
        }
    }

    /** Creates an empty file for its owner alone, unless there is one. SQLite gives its side files the same mode. */
    public static void createPrivately(Path file) throws IOException {
        if (!Files.exists(file)
                && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
    }

    private void prepare(String journal) throws IOException {
        long version = use(() -> number("PRAGMA user_version"));
        if (version > VERSION) {
            throw new IOException(file + " has format version " + version + ", but this release reads only version "
                    + VERSION + "; open it with a newer release");
        }
        use(() -> execute(
                "PRAGMA auto_vacuum = FULL",
                "PRAGMA journal_mode = WAL",
                "PRAGMA journal_size_limit = 4194304",
                "PRAGMA synchronous = FULL",
                "PRAGMA fullfsync = ON"));
        if (version == 0) {
            write(() -> {
                execute(
                        "CREATE TABLE owner (journal TEXT NOT NULL)",
                        "CREATE TABLE counter (name TEXT PRIMARY KEY, value INTEGER NOT NULL)",
                        "CREATE TABLE job (id INTEGER PRIMARY KEY, state TEXT NOT NULL, retried_as INTEGER,"
                                + " failed_millis INTEGER, code TEXT, error TEXT, record BLOB)",
                        "CREATE INDEX job_by_state ON job (state, id)",
                        "PRAGMA user_version = " + VERSION);
                return update("INSERT INTO owner VALUES (?)", journal);
            });
        }
        if (use(() -> number("SELECT count(*) FROM owner WHERE journal = ?", journal)) == 0) {
            throw new IOException(file + " belongs to another journal; restore the whole data folder from one copy");
        }
    }

    public long get(Counter counter) throws IOException {
        return use(() -> number("SELECT value FROM counter WHERE name = ?", counter.name()));
    }

    public void set(Counter counter, long value) throws IOException {
        write(() -> put(counter, value));
    }

    int put(Counter counter, long value) throws SQLException {
        return update("REPLACE INTO counter VALUES (?, ?)", counter.name(), value);
    }

    synchronized <T> T use(Work<T> work) throws IOException {
        try {
            return work.run();
        } catch (SQLException failure) {
            throw new IOException("cannot use " + file + ": " + failure.getMessage(), failure);
        }
    }

    /** Runs the work in one transaction, which is synced when this returns. */
    <T> T write(Work<T> work) throws IOException {
        return use(() -> {
            execute("BEGIN IMMEDIATE");
            try {
                T result = work.run();
                execute("COMMIT");
                return result;
            } catch (SQLException | RuntimeException failure) {
                // SQLite may have rolled back by itself. The savepoint gives ROLLBACK something to end either way.
                execute("SAVEPOINT still_open", "ROLLBACK");
                throw failure;
            }
        });
    }

    int update(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = bound(sql, values)) {
            return statement.executeUpdate();
        }
    }

    <T> List<T> select(RowReader<T> reader, String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = bound(sql, values);
                ResultSet rows = statement.executeQuery()) {
            List<T> found = new ArrayList<>();
            while (rows.next()) {
                found.add(reader.read(rows));
            }
            return found;
        }
    }

    /** The first row's first column, or 0. */
    long number(String sql, Object... values) throws SQLException {
        List<Long> found = select(row -> row.getLong(1), sql, values);
        return found.isEmpty() ? 0 : found.get(0);
    }

    private PreparedStatement bound(String sql, Object[] values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    private int execute(String... statements) throws SQLException {
        for (String sql : statements) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }
        return statements.length;
    }

    @Override
    public void close() throws IOException {
        use(() -> {
            connection.close();
            return true;
        });
    }
}
