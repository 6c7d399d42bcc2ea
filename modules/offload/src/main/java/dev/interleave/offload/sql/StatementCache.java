package dev.interleave.offload.sql;

import dev.interleave.offload.delivery.Fault;
import dev.interleave.offload.job.SqlStatement;
import dev.interleave.offload.sql.connection.Binder;
import dev.interleave.offload.sql.connection.DatabaseConnection;
import dev.interleave.offload.sql.text.PlainInsert;
import dev.interleave.offload.sql.text.SqlText;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An LRU cache of one connection's statements, so that each distinct SQL text is checked and prepared once. */
final class StatementCache {
    private static final int MOST_STATEMENTS = 128;
    private static final int MOST_CHARACTERS = 1 << 20;
    private static final int ROWS_A_FETCH = 256;

    /** More would hardly be faster, and would leave more jobs over at the end of a run. */
    static final int JOINED_ROWS = 32;

    /**
     * A JDBC statement, and how to give it its values.
     *
     * @param placeholders how many values each job has
     * @param jobs how many jobs one execution runs: 1, unless inserts are joined
     */
    record Prepared(PreparedStatement statement, Binder binder, int placeholders, int jobs) {

        /** Binds the values of the job at this place among those of one execution. */
        void bind(int place, List<@Nullable Object> values) throws SQLException, Fault {
            // Drivers fill a missing value with null, or with the previous job's.
            if (values.size() != placeholders) {
                throw Fault.invalid(
                        "sql has " + placeholders + " placeholders (?), but bind has " + values.size() + " values");
            }
            for (int i = 0; i < values.size(); i++) {
                binder.bind(place * placeholders + i + 1, values.get(i));
            }
        }
    }

    private static final class Entry {
        final SqlText text;

        @Nullable
        Prepared prepared;

        @Nullable
        Prepared joined;

        Entry(SqlText text) {
            this.text = text;
        }
    }

    private final DatabaseConnection connection;
    private final Map<String, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private long characters;

    StatementCache(DatabaseConnection connection) {
        this.connection = connection;
    }

    SqlText textOf(SqlStatement statement) throws Fault {
        return entryOf(statement.sql()).text;
    }

    /** Prepares only what has been checked: SQLite applies some pragmas while it prepares them. */
    Prepared prepare(SqlStatement statement) throws SQLException, Fault {
        Entry entry = entryOf(statement.sql());
        if (entry.prepared == null) {
            connection.checkSize(statement);
            PreparedStatement jdbc = connection.prepareForJobs(statement.sql());
            if (!entry.text.batchable()) {
                jdbc.setFetchSize(ROWS_A_FETCH);
            }
            entry.prepared = new Prepared(
                    jdbc, connection.binder(statement.sql(), jdbc), connection.placeholders(entry.text, jdbc), 1);
        }
        return entry.prepared;
    }

    /**
     * Prepares an insert for {@value #JOINED_ROWS} jobs at once where {@link DatabaseConnection#join} allows it now, and
     * else any statement for one.
     */
    Prepared prepareJoined(SqlStatement statement) throws SQLException, Fault {
        Entry entry = entryOf(statement.sql());
        PlainInsert insert = PlainInsert.of(entry.text, connection.lexicalRules());
        String sql = insert == null ? null : connection.join(insert, JOINED_ROWS);
        if (sql == null) {
            return prepare(statement);
        }
        if (entry.joined == null) {
            PreparedStatement jdbc = connection.prepareJoined(sql);
            entry.joined = new Prepared(jdbc, connection.binder(sql, jdbc), entry.text.placeholders(), JOINED_ROWS);
        }
        return entry.joined;
    }

    /** After a failure a statement may hold half a batch, or have been closed by its driver. */
    void unprepare(SqlStatement statement) {
        Entry entry = entries.get(statement.sql());
        if (entry != null) {
            close(entry);
        }
    }

    private Entry entryOf(String sql) throws Fault {
        Entry entry = entries.get(sql);
        if (entry == null) {
            entry = new Entry(SqlText.check(sql, connection.lexicalRules()));
            makeRoom();
            entries.put(sql, entry);
            characters += sql.length();
        }
        return entry;
    }

    private void makeRoom() {
        Iterator<Entry> oldestFirst = entries.values().iterator();
        while (entries.size() >= MOST_STATEMENTS || characters > MOST_CHARACTERS) {
            Entry oldest = oldestFirst.next();
            oldestFirst.remove();
            characters -= oldest.text.sql().length();
            close(oldest);
        }
    }

    private static void close(Entry entry) {
        close(entry.prepared);
        close(entry.joined);
        entry.prepared = null;
        entry.joined = null;
    }

    private static void close(@Nullable Prepared prepared) {
        if (prepared != null) {
            try {
                prepared.statement.close();
            } catch (SQLException broken) {
                // The statement's last error again, or a lost connection, which the next call will meet.
            }
        }
    }
}
