package dev.interleave.offload.sql.text;

import dev.interleave.offload.delivery.Fault;
import dev.interleave.offload.sql.text.SqlScanner.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An insert of one row of placeholders and constants. It reads nothing from the database, so a run of such jobs can be
 * joined into one multi-row insert, if their table allows it.
 *
 * @param table the table as it is written, with any schema and quotes
 * @param tableName its bare name
 * @param target all from INTO to VALUES
 * @param row the values, in their parentheses
 */
public record PlainInsert(String table, String tableName, String target, String row) {
    /** A JDBC batch is not joined if one of its jobs has a larger record. */
    public static final int MOST_JOB_BYTES = 8 << 10;

    /** More than any joined statement or its values take on the wire. */
    public static final int MOST_JOINED_BYTES = 1 << 20;

    // A joined statement repeats the row, and must stay far below every database's limits.
    private static final int MOST_CHARACTERS = 2048;
    private static final int MOST_PLACEHOLDERS = 128;

    /** Over one letter for each token, as {@link #letterOf} gives them. */
    private static final Pattern SHAPE =
            Pattern.compile("IT(?<table>n(\\.n)?)(\\(n(,n)*+\\))?V(?<row>\\([?c](,[?c])*+\\));*");

    /** Returns null for any other statement. */
    public static @Nullable PlainInsert of(SqlText text, Set<LexicalRule> rules) throws Fault {
        String sql = text.sql();
        // The scanner skips an optimizer hint as a comment, but one can change what is stored.
        if (sql.length() > MOST_CHARACTERS || text.placeholders() > MOST_PLACEHOLDERS || sql.contains("/*+")) {
            return null;
        }
        record Word(int start, int end, String name) {}
        List<Word> words = new ArrayList<>();
        StringBuilder letters = new StringBuilder();
        SqlScanner scanner = new SqlScanner(sql, rules);
        for (Token token = scanner.next(); token != Token.END; token = scanner.next()) {
            letters.append(letterOf(token, scanner));
            words.add(new Word(scanner.offset(), scanner.end(), scanner.name()));
        }
        Matcher shape = SHAPE.matcher(letters);
        if (!shape.matches()) {
            return null;
        }
        Word name = words.get(shape.end("table") - 1);
        int rowStart = words.get(shape.start("row")).start;
        return new PlainInsert(
                sql.substring(words.get(shape.start("table")).start, name.end),
                name.name,
                sql.substring(words.get(1).start, rowStart),
                sql.substring(rowStart, words.get(shape.end("row") - 1).end));
    }

    private static char letterOf(Token token, SqlScanner scanner) {
        return switch (token) {
            case WORD ->
                switch (scanner.text()) {
                    case "INSERT" -> 'I';
                    case "INTO" -> 'T';
                    case "VALUES" -> 'V';
                    case "NULL", "TRUE", "FALSE", "CURRENT_TIMESTAMP" -> 'c';
                    default -> 'n';
                };
            case QUOTED_NAME -> 'n';
            case LITERAL -> 'c';
            // A numbered placeholder would stand for the same value in every row.
            case PLACEHOLDER -> scanner.source().equals("?") ? '?' : ' ';
            case SYMBOL -> "(),.;".contains(scanner.source()) ? scanner.source().charAt(0) : ' ';
            default -> ' ';
        };
    }

    /** Returns the statement for this many rows. {@code verb} is all that comes before INTO. */
    public String joined(String verb, int rows) {
        return verb + " " + target + String.join(", ", Collections.nCopies(rows, row));
    }
}
