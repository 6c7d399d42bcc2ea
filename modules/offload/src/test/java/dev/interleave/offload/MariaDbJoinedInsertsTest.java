package dev.interleave.offload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interleave.offload.testing.DatabaseServer;
import dev.interleave.offload.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@Tag("databases")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MariaDbJoinedInsertsTest extends JoinedInsertsContract {
    private DatabaseServer host;

    @BeforeAll
    void launchDatabase() throws IOException {
        host = TestDatabase.mariadb("--max-allowed-packet=1M");
    }

    @AfterAll
    void removeDatabase() throws IOException {
        host.close();
    }

    @Override
    TestDatabase emptyDatabase() throws Exception {
        host.reset();
        return new TestDatabase() {
            /** The driver would otherwise turn strict mode on. */
            @Override
            public String url() {
                return host.url() + "&jdbcCompliantTruncation=false";
            }

            @Override
            public String password() {
                return host.password();
            }

            @Override
            public Connection connect() throws SQLException {
                return host.connect();
            }
        };
    }

    @Test
    void eachJobHasItsOwnCount() throws Exception {
        start();

        assertThat(countsOfInserts(0)).containsOnly(1L);
    }

    @Test
    void rowsShareTheirStatementAndKeepTheirOrderAndATriggerSeesEachInItsTurn() throws Exception {
        database.execute(
                "CREATE TABLE t (place INTEGER AUTO_INCREMENT PRIMARY KEY, n INTEGER, seen INTEGER,"
                        + " began TIMESTAMP(6) DEFAULT CURRENT_TIMESTAMP(6))",
                "CREATE TRIGGER look BEFORE INSERT ON t FOR EACH ROW"
                        + " SET NEW.seen = (SELECT coalesce(max(place), 0) FROM t)");

        runAsBacklog("INSERT INTO t (n) VALUES (?)", List::of);

        assertThat(database.column("SELECT count(*) FROM t WHERE place = n + 1 AND seen = n"))
                .containsExactly(Integer.toString(JOBS));
        assertThat(database.column("SELECT count(*) FROM t GROUP BY began")).contains("32");
    }

    @Test
    void outsideStrictModeANullStillFailsItsJob() throws Exception {
        database.execute("CREATE TABLE t (n INTEGER NOT NULL)");
        host.administer("SET GLOBAL sql_mode = ''");
        try {
            runAsBacklog("INSERT INTO t VALUES (?)", n -> Collections.singletonList(n == 2_000 ? null : n));
        } finally {
            host.administer("SET GLOBAL sql_mode = DEFAULT");
        }

        assertThat(failed("id")).containsExactly("2001");
    }

    @Test
    void jobsThatFitAPacketOnlyOneByOneAreNotJoined() throws Exception {
        database.execute("CREATE TABLE t (content LONGTEXT)");
        List<String> aborted = abortedClients();
        String large = "x".repeat(600_000);

        // The two large ones end the second batch, of 256 jobs, and so would share its last statement.
        runAsBacklog("INSERT INTO t VALUES (?)", n -> List.of(n == 382 || n == 383 ? large : "x"));

        assertThat(database.column("SELECT count(*) FROM t")).containsExactly(Integer.toString(JOBS));
        assertThat(abortedClients()).isEqualTo(aborted);
    }

    private List<String> abortedClients() throws Exception {
        return database.column(
                "SELECT variable_value FROM information_schema.global_status WHERE variable_name = 'ABORTED_CLIENTS'");
    }
}
