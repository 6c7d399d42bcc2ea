package dev.interleave.offload.sql;

import dev.interleave.offload.delivery.Fault;
import dev.interleave.offload.sql.SqlScanner.Rule;
import dev.interleave.offload.sql.SqlScanner.Token;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/**
 * One statement that is fit to be a job. Jobs share a transaction and a connection, so a statement that would end the
 * one or change the other is refused, and so is a second statement, which a driver would drop or run unchecked.
 *
 * @param verb the first keyword
 * @param names every keyword and name, in upper case
 */
record SqlText(String verb, int placeholders, Set<String> names) {
    private static final Set<String> WRITES = Set.of("INSERT", "UPDATE", "DELETE", "REPLACE", "MERGE");
    private static final Set<String> QUERIES = Set.of("SELECT", "WITH", "VALUES", "DO");
    private static final Set<String> COMMANDS = words("CALL CREATE ALTER DROP TRUNCATE RENAME COMMENT GRANT REVOKE"
            + " ANALYZE ANALYSE VACUUM REINDEX CLUSTER REFRESH OPTIMIZE REPAIR NOTIFY");
    private static final Set<String> TRANSACTION_CONTROL =
            words("BEGIN START COMMIT END ROLLBACK ABORT SAVEPOINT RELEASE XA");
    private static final Set<String> CONNECTION_CONTROL = words("SET RESET USE PRAGMA ATTACH DETACH DISCARD LOCK UNLOCK"
            + " PREPARE EXECUTE DEALLOCATE DECLARE LISTEN UNLISTEN HANDLER");
    private static final Set<String> CREATE_PREFIX = words("CREATE OR REPLACE GLOBAL LOCAL");
    private static final Set<String> STORED_PROGRAMS = words("TRIGGER PROCEDURE FUNCTION EVENT");

    static SqlText check(String sql, Set<Rule> rules) throws Fault {
        if (sql.indexOf('\0') >= 0) {
            throw Fault.invalid("sql holds a NUL character; bind such a value instead");
        }
        SqlText text = new Reading(new SqlScanner(sql, rules), rules).toEnd();
        if (text.names.contains(ProgressTable.NAME.toUpperCase(Locale.ROOT))) {
            throw Fault.invalid("a job may not use the table " + ProgressTable.NAME);
        }
        if (rules.contains(Rule.POSTGRES) && text.names.contains("SET_CONFIG")) {
            throw changesTheConnection("set_config");
        }
        return text;
    }

    /** Whether it is a plain write, which returns no rows. */
    boolean batchable() {
        return WRITES.contains(verb) && !names.contains("RETURNING");
    }

    /** Whether it only reads and writes rows, unlike DDL, maintenance and procedure calls. */
    boolean handlesRows() {
        return WRITES.contains(verb) || QUERIES.contains(verb);
    }

    private static Set<String> words(String words) {
        return Set.of(words.split(" "));
    }

    private static Fault changesTheConnection(String what) {
        return Fault.invalid(what + " would change the connection that jobs share");
    }

    /** One pass over the tokens. */
    private static final class Reading {
        private final SqlScanner scanner;
        private final Set<Rule> rules;
        private final Set<String> names = new HashSet<>();
        private String verb = "";
        private String created = "";
        private String previous = "";
        private int placeholders;
        private int depth;
        private boolean inBody;
        private boolean ended;

        Reading(SqlScanner scanner, Set<Rule> rules) {
            this.scanner = scanner;
            this.rules = rules;
        }

        SqlText toEnd() throws Fault {
            for (Token token = scanner.next(); token != Token.END; token = scanner.next()) {
                if (ended && token != Token.SEMICOLON) {
                    throw Fault.invalid("sql holds more than one statement; send each as a job, with the same key");
                }
                String current = token == Token.WORD ? scanner.name() : token == Token.SEMICOLON ? ";" : "";
                switch (token) {
                    case WORD -> word(current);
                    case QUOTED_NAME -> names.add(scanner.name());
                    case PLACEHOLDER -> placeholders++;
                    case OPEN -> depth++;
                    case CLOSE -> depth--;
                    // PostgreSQL's CREATE RULE has semicolons between parentheses.
                    case SEMICOLON -> ended |= !inBody && !(depth > 0 && created.equals("RULE"));
                    default -> {}
                }
                previous = current;
            }
            if (verb.isEmpty()) {
                throw Fault.invalid("sql holds no statement");
            }
            return new SqlText(verb, placeholders, names);
        }

        private void word(String word) throws Fault {
            names.add(word);
            if (verb.isEmpty()) {
                verb = checkVerb(word);
            } else if (verb.equals("CREATE") && created.isEmpty() && !CREATE_PREFIX.contains(word)) {
                created = word;
                if (word.equals("TEMP") || word.equals("TEMPORARY")) {
                    throw changesTheConnection("CREATE " + word);
                }
            }
            if (rules.contains(Rule.MARIADB)) {
                // Its bodies nest freely. Its server parses them, and itself refuses a second statement.
                inBody |= (verb.equals("CREATE") || verb.equals("ALTER")) && STORED_PROGRAMS.contains(word);
            } else if (inBody) {
                inBody = !(word.equals("END") && (previous.equals(";") || previous.equals("ATOMIC")));
            } else if (rules.contains(Rule.POSTGRES)) {
                inBody = STORED_PROGRAMS.contains(created) && previous.equals("BEGIN") && word.equals("ATOMIC");
            } else {
                inBody = created.equals("TRIGGER") && word.equals("BEGIN");
            }
        }

        private static String checkVerb(String verb) throws Fault {
            if (TRANSACTION_CONTROL.contains(verb)) {
                throw Fault.invalid(verb + " would control the transaction that jobs share");
            } else if (CONNECTION_CONTROL.contains(verb)) {
                throw changesTheConnection(verb);
            } else if (!WRITES.contains(verb) && !QUERIES.contains(verb) && !COMMANDS.contains(verb)) {
                throw Fault.invalid("a job's sql cannot start with " + verb.substring(0, Math.min(40, verb.length())));
            }
            return verb;
        }
    }
}
